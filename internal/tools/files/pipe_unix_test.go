//go:build unix

package files

import (
	"syscall"
	"testing"
)

func TestAPipeBlocksNoTool(t *testing.T) {
	p := newProject(t, map[string]string{"a": "x"})
	p.must(syscall.Mkfifo(p.path(".gitignore"), 0o644))
	p.wantError("read", `{"path": ".gitignore"}`, "pipe")
	p.wantError("write", `{"path": ".gitignore", "content": ""}`, "pipe")
	p.wantError("grep", `{"path": ".gitignore", "pattern": "x"}`, "pipe")
	p.wantText("grep", `{"pattern": "x"}`, "a\n1:x\n")
}
