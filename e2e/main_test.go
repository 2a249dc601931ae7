// Package e2e drives the built binary as a user would, against a scripted model.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	_ "cc4u/internal/cli" // so that a change to the product voids cached results
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "cc4u-e2e")
	if err == nil {
		err = build(dir)
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	os.RemoveAll(dir)
	os.Exit(code)
}

// build gives the binary the race detector if the tests have it. CC4U_BINARY names one that is already built.
func build(dir string) error {
	if binary = os.Getenv("CC4U_BINARY"); binary != "" {
		return nil
	}
	binary = filepath.Join(dir, "cc4u")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	if out, err := exec.Command("go", "build", fmt.Sprint("-race=", race), "-o", binary, "cc4u/cmd/cc4u").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}
