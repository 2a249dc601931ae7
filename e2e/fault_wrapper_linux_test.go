package e2e

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime/debug"

	"go.uber.org/goleak"

	"cc4u/internal/cli"
)

const (
	// faultWrapper makes the test binary cc4u, for the two things that can't be seen or done from outside.
	// Its value is the path of a faultFuse.
	faultWrapper = "CC4U_TEST_FAULT_WRAPPER"
	faultPanic   = "a planted panic"
	faultLeaked  = 70 // an exit status
)

func init() {
	fuse := os.Getenv(faultWrapper)
	if fuse == "" {
		return
	}
	os.Unsetenv(faultWrapper) // the MCP server is this binary too
	rand.Reader = faultFuse{rand.Reader, fuse}
	status := cli.Main(os.Args[1:])
	http.DefaultClient.CloseIdleConnections()
	if err := goleak.Find(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = faultLeaked
	}
	os.Exit(status)
}

// faultFuse makes a tool panic in the middle of a change, where it draws a GUID or a temporary name.
// While its file exists, each draw burns a byte of it, and the one that finds none panics.
type faultFuse struct {
	io.Reader
	path string
}

func (f faultFuse) Read(p []byte) (int, error) {
	if info, err := os.Stat(f.path); err == nil && bytes.Contains(debug.Stack(), []byte("cc4u/internal/workspace.")) {
		if info.Size() == 0 {
			os.Remove(f.path)
			panic(faultPanic)
		}
		_ = os.Truncate(f.path, info.Size()-1)
	}
	return f.Reader.Read(p)
}
