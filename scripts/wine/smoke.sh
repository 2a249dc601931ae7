#!/bin/sh
# Runs end-to-end tests on a Windows build under Wine: scripts/wine/smoke.sh CC4U.EXE [TEST-PATTERN]
# On Debian it needs the packages wine, wine64 and gcc-mingw-w64-x86-64-win32.
# WINE_LANG names an installed locale, which chooses the code page: zh_CN.UTF-8 gives GBK.
set -eu
program=$(realpath "${1:?usage: smoke.sh CC4U.EXE [TEST-PATTERN]}")
# Groups that need neither git nor a Unix tool, which the stand-in shell lacks.
groups='ACP|Listener|Auto|Doctor|Login|Local|Show|Refs|CheckCatches|Edit|Move|Delete|NewAssets|OpenEditor|Rewind|Search'
groups="$groups|Continue|OneProcess|FileTools|FilesAs|Skills|Task|Eight|WaitingForAJob|MCPLists|MCPRestarts|MCPAdd|MCPFile"
groups="$groups|Windows|Mistyped|Decomposed"
tests=${2:-"^Test($groups|ServeAnswers|ServeKeeps|ServeLoses|UnityTest)"}
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
drive=$scratch/wine/drive_c

isolated() {
  env -i PATH="$PATH" HOME="$scratch" LANG="${WINE_LANG:-C.UTF-8}" WINEPREFIX="$scratch/wine" WINEDEBUG=-all \
    WINEDLLOVERRIDES=mscoree,mshtml= "$@" # which would offer to download Mono and Gecko
}
trap 'isolated wineserver -k || true; isolated wineserver -w; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
isolated wine winecfg -v win10

x86_64-w64-mingw32-gcc -shared -Wl,--image-base=0x180000000 -o "$drive/windows/system32/bcryptprimitives.dll" \
  scripts/wine/bcryptprimitives.c -ladvapi32
export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
go build -trimpath -o "$drive/Program Files/Git/bin/bash.exe" ./scripts/wine/bash
go test -c -trimpath -vet=off -o "$drive/e2e.exe" ./e2e
cp "$program" "$drive/cc4u.exe"
cd e2e
isolated CC4U_BINARY='C:\cc4u.exe' wine 'C:\e2e.exe' -test.v -test.timeout 20m -test.run "$tests" </dev/null
