//go:build unix

package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestMktempMakesItsFilesInTheSessionsFolder(t *testing.T) {
	temp := filepath.Join(t.TempDir(), "my temp")
	if err := os.Mkdir(temp, 0o700); err != nil {
		t.Fatal(err)
	}
	path, err := installMktemp(temp)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command, start string
		isDir          bool
	}{
		{"mktemp", temp + "/tmp.", false},
		{"mktemp -d", temp + "/tmp.", true},
		{"mktemp --directory", temp + "/tmp.", true},
		{"mktemp -dt 'my build'", temp + "/my build.", true},
		{"mktemp -q -t log", temp + "/log.", false},
		{`mktemp -d "$TMPDIR/own.XXXXXX"`, temp + "/own.", true},
	} {
		cmd := exec.Command("/bin/sh", "-c", c.command)
		cmd.Env = []string{path, "TMPDIR=" + temp}
		out, err := cmd.CombinedOutput()
		made := strings.TrimSpace(string(out))
		if info, statErr := os.Stat(made); err != nil || statErr != nil || !strings.HasPrefix(made, c.start) || info.IsDir() != c.isDir {
			t.Errorf("%s: got %q, %v, %v", c.command, out, err, statErr)
		}
	}
}
