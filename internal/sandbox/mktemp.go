package sandbox

import (
	_ "embed"
	"os"
	"path/filepath"
)

//go:embed mktemp.sh
var mktempScript []byte

// programsDir is the folder in temp that comes first on a command's PATH on macOS.
func programsDir(temp string) string { return filepath.Join(temp, "cc4u-bin") }

// installMktemp returns the PATH that finds it. It is built on every system, so that it is tested on every system.
func installMktemp(temp string) (variable string, err error) {
	dir := programsDir(temp)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	return "PATH=" + dir + string(os.PathListSeparator) + os.Getenv("PATH"), os.WriteFile(filepath.Join(dir, "mktemp"), mktempScript, 0o700)
}
