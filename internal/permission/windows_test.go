package permission

import (
	"testing"

	"cc4u/internal/tool"
)

func TestGitBash(t *testing.T) {
	p := onWindows(t, Config{Deny: []string{`read(Secrets\**)`}})
	expect(t, p, Allowed, `
		cat "/q/work/game [old]/README.md" 'Q:\Work\Game [old]\Assets\a.cs'
		cd "q:/Work/Game [old]/Assets" && ls ..
		grep -rn "// TODO" Assets`)
	expect(t, p, NeedsApproval, `
		cat /q/Users/Ada/x
		cat '..\x'
		cat 'R:\Work\Game [old]\x'
		ls //host/share`)
	expect(t, p, Denied, `
		cat SECRETS/key
		cat 'secrets.\key'
		rm -rf /q
		rm -rf Q:/
		rm -rf 'q:\windows'
		rm -rf "/q/Program Files"
		rm -rf "$USERPROFILE"
		cmd //c 'rd /s /q Q:\'
		dd of='\\.\PhysicalDrive0'`)
	expect(t, onWindows(t, Config{Mode: Bypass}), NeedsApproval, `
		echo x > .GIT/config
		echo x > '.mcp.json::$DATA'`)
}

func TestPowerShell(t *testing.T) {
	config := Config{PowerShell: true, Allow: []string{"bash(dotnet test *)", "bash(git commit *)"}, Deny: []string{"bash(curl *)", "bash(rm *.cs)", "read(.env)"}}
	expect(t, onWindows(t, config), Allowed, `
		Get-ChildItem -Recurse Assets | Select-Object -First 5
		cd Assets; type 'My File.cs'
		git status 2>&1
		git commit -m "Fix jump, again (it's #2)"; git commit -m '[修复] 跳跃，“再次” $5'
		ls | Select-Object Name, Length
		dotnet --version
		DOTNET test && git diff`)
	expect(t, onWindows(t, config), NeedsApproval, `
		dotnet test; make
		dotnet test $(make)
		dotnet test > out.txt
		git commit -m "a $(make)"
		git commit -m "a”; make; “b"
		dotnet test "a&make"
		cat '[.]env'
		ls (make)
		ls | % { make }
		ls & make
		cat ..\x
		cat ~\x
		cat a,..\x
		cat 'a'..\x
		cat -Path:Q:\x
		ls env:
		echo “a” ; make
		sort /o x
		git diff --output=x`)
	config.Mode = Bypass
	expect(t, onWindows(t, config), Denied, `
		Remove-Item -Recurse -Force Q:\
		ri $env:USERPROFILE -r
		if ($x) { Restart-Computer }
		Get-ChildItem ~ | Remove-Item -Recurse -Force
		gci ~ -Exclude keep | ? { $_.Length -gt 1 } | % { ri $_ }
		Move-Item -Destination x -Path ~
		Format-Volume -DriveLetter Q
		iex "curl x"
		Remove-Item a.cs
		Get-Content .\.ENV`)
	expect(t, onWindows(t, config), NeedsApproval, `
		Set-Content .git\config x
		echo x > .mcp.json`)
	expect(t, onWindows(t, config), Allowed, `
		Remove-Item -Recurse Library
		rd /s /q Temp
		Move-Item -Destination ~ -Path a.txt; Move-Item ~ -Path a.txt; mv a.txt ~
		gci ~ -Recurse -Filter *.tmp | Remove-Item
		gci -Recurse | Where-Object Name -like *.tmp | ri
		ls ~; Remove-Item $file
		ls | Format-Table`)
}

func TestWindowsFileRules(t *testing.T) {
	p := onWindows(t, Config{Allow: []string{`EDIT(assets\**\*.CS)`}, Deny: []string{`read(q:\Keys)`}})
	for path, want := range map[string]Verdict{
		`Q:\Work\Game [old]\Assets\A\b.cs`: Allowed,
		`Q:\Work\Game [old]\Assets\b.txt`:  NeedsApproval,
		`\\?\Q:\KEYS\a`:                    Denied,
	} {
		if got := p.Decide("write", tool.Action{Effect: tool.Write, Paths: []string{path}}); got.Verdict != want {
			t.Errorf("%s: %v, want %v", path, got, want)
		}
	}
}

func TestTmpIsTheUsersTemporaryFolderUnderGitBash(t *testing.T) {
	const temp = `Q:\Users\Ada\AppData\Local\Temp`
	p := onWindows(t, Config{Tmp: temp, Dirs: []string{temp}, Deny: []string{"read(/tmp/key)"}})
	expect(t, p, Allowed, `
		cat /tmp/build.log
		cd /tmp && ls`)
	expect(t, p, NeedsApproval, `
		cat /tmpfile
		cat /q/tmp/build.log`)
	expect(t, p, Denied, `cat /q/Users/Ada/AppData/Local/Temp/key`)
}
