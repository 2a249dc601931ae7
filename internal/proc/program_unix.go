//go:build unix

package proc

import "os/exec"

func launchBatch(*exec.Cmd) error { return nil }
