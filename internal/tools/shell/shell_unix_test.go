//go:build unix

package shell

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTimeout(t *testing.T) {
	c := testConfig(t)
	mustRun(t, c, "mkfifo never")
	got, err := call(t.Context(), c, input{Command: "read -r line < never", Timeout: 0.01})
	if err != nil || !got.IsError || !strings.HasPrefix(got.Text, "timed out after 0.01 s") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnInterruptKeepsTheOutputSoFar(t *testing.T) {
	c := testConfig(t)
	mustRun(t, c, "mkfifo printed never")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		if _, err := os.ReadFile(filepath.Join(c.Dir, "printed")); err != nil {
			t.Error(err)
		}
	}()
	got, err := call(ctx, c, input{Command: "echo so far; : > printed; read -r line < never"})
	if want := "interrupted; the command was killed\nso far\n"; err != nil || !got.IsError || got.Text != want {
		t.Errorf("got %+v, %v; want %q", got, err, want)
	}
}

func TestACommandTooLongForTheSystemSaysWhatToDo(t *testing.T) {
	_, err := call(t.Context(), testConfig(t), input{Command: "#" + strings.Repeat("x", 8<<20)})
	if err == nil || !strings.Contains(err.Error(), "write it to a file") {
		t.Errorf("got %v", err)
	}
}
