# Runs the script in CC4U_SCRIPT, under Windows PowerShell 5.1 and PowerShell 7.
# This travels on a command line: keep to one statement a line, and use no double quotes.

[Console]::OutputEncoding = $OutputEncoding = [Text.UTF8Encoding]::new($false)
$ProgressPreference = 'SilentlyContinue'

# 5.1 takes a file with no BOM for the system's code page, and writes that or UTF-16.
$PSDefaultParameterValues['*:Encoding'] = 'utf8'

# Parsed alone first, so that a syntax error quotes only the script.
$cc4uScript = [ScriptBlock]::Create($env:CC4U_SCRIPT)
if (-not $cc4uScript) { exit 1 }

# Only from inside the script can $? tell how its last statement went.
$cc4uScript = [ScriptBlock]::Create($env:CC4U_SCRIPT + [Environment]::NewLine * 2 + '$cc4uOK = $?')
$env:CC4U_SCRIPT = $null
$cc4uOK = $true

# Without Out-Default, exit would discard a table that is still being laid out.
. $cc4uScript | Out-Default

# PowerShell itself reports every failure as 1.
if ($cc4uOK) { exit 0 }
if ($LASTEXITCODE) { exit $LASTEXITCODE }
exit 1
