package files

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"cc4u/internal/tool"
)

func TestWriteCreates(t *testing.T) {
	p := newProject(t, nil)
	result := p.run("write", `{"path": "new/a.bat", "content": "玩家\r\n"}`)
	p.wantFile("new/a.bat", "玩家\r\n")
	if want := "--- a/new/a.bat\n+++ b/new/a.bat\n@@ -0,0 +1 @@\n+玩家\n"; result.Diff != want || !result.Files[0].Changed {
		t.Errorf("result = %+v", result)
	}
	p.run("write", `{"path": "gbk", "content": "玩家", "encoding": "gbk"}`)
	p.wantFile("gbk", playerInGBK)
	p.wantError("write", `{"path": "dir/", "content": ""}`, "names a folder")
}

func TestWriteNeedsAReadAndKeepsTheFormat(t *testing.T) {
	p := newProject(t, map[string]string{"a": "\uFEFFold\r\n"})
	const write = `{"path": "a", "content": "one\ntwo\n"}`
	p.wantError("write", write, "read it before")
	p.run("read", `{"path": "a"}`)
	p.wantText("write", write, "Replaced a")
	p.wantFile("a", "\uFEFFone\r\ntwo\r\n")
}

func TestWriteNeedsAllOfThisVersionSeen(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1\n", "empty": ""})
	var log []tool.File
	resumeAfter := func(name, input string) {
		log = append(log, p.run(name, input).Files...)
		p.Versions = NewVersions()
		p.Versions.Restore(log)
	}
	const write = `{"path": "a", "content": ""}`
	resumeAfter("read", `{"path": "a"}`)
	p.save("a", "1\n"+strings.Repeat("x", maxLineChars+1)+"\n3\n")
	resumeAfter("read", `{"path": "a", "limit": 1}`)
	p.wantError("write", write, "(from offset=2)")
	resumeAfter("edit", `{"path": "a", "old": "1", "new": "one"}`)
	p.wantError("write", write, "(from offset=1)")
	resumeAfter("read", `{"path": "a", "offset": 3}`)
	resumeAfter("read", `{"path": "a", "limit": 2}`)
	p.wantError("write", write, "(from offset=2 column=2001)")
	resumeAfter("read", `{"path": "a", "offset": 2, "column": 2001}`)
	resumeAfter("edit", `{"path": "a", "old": "3", "new": "three"}`)
	resumeAfter("read", `{"path": "a", "limit": 1}`)
	p.wantText("write", write, "Replaced a")

	resumeAfter("read", `{"path": "empty"}`)
	p.wantText("write", `{"path": "empty", "content": "1"}`, "Replaced empty")
}

func TestEdit(t *testing.T) {
	p := newProject(t, map[string]string{"a": "x = x;\r\n-\r\nx"})
	p.wantError("edit", `{"path": "a", "old": "x", "new": "y"}`, "3 times")
	result := p.run("edit", `{"path": "a", "old": "x", "new": "y", "all": true}`)
	p.wantFile("a", "y = y;\r\n-\r\ny")
	const noNewline = "\n\\ No newline at end of file\n"
	if want := "--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n-x = x;\n+y = y;\n -\n-x" + noNewline + "+y" + noNewline; result.Diff != want || result.Text != "Edited a in 3 places" {
		t.Errorf("result = %+v", result)
	}
	p.wantText("edit", `{"path": "a", "old": "-\n", "new": ""}`, "Edited a")
	p.wantFile("a", "y = y;\r\ny")
}

func TestAChangeBySomeoneElseIsNoticedAfterAResume(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1"})
	log := slices.Concat(p.run("read", `{"path": "a"}`).Files, p.run("edit", `{"path": "a", "old": "1", "new": "2"}`).Files)
	p.Versions = NewVersions()
	p.Versions.Restore(log)

	p.save("a", "3")
	p.wantError("write", `{"path": "a", "content": "4"}`, "has changed")
	p.wantError("edit", `{"path": "./a", "old": "3", "new": "4"}`, "has changed")
	p.wantFile("a", "3")

	p.save("a", "2")
	p.run("write", `{"path": "a", "content": "4"}`)
	p.wantFile("a", "4")
}

func TestEditThroughALinkKeepsIt(t *testing.T) {
	p := newProject(t, map[string]string{"AGENTS.md": "1"})
	if err := os.Symlink("AGENTS.md", p.path("link")); err != nil {
		t.Skip(err)
	}
	p.wantText("edit", `{"path": "link", "old": "1", "new": "2"}`, "Edited AGENTS.md")
	p.wantFile("AGENTS.md", "2")
	if _, err := os.Readlink(p.path("link")); err != nil {
		t.Error(err)
	}
}

func TestACancelledEditChangesNothing(t *testing.T) {
	p := newProject(t, map[string]string{"a": "1"})
	action, err := p.prepareEdit(tool.Call{}, editInput{Path: "a", Old: "1", New: "2"})
	p.must(err)
	if action.Effect != tool.Write || action.Concurrent || !slices.Equal(action.Paths, []string{p.path("a")}) {
		t.Errorf("action = %+v", action)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := action.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	p.wantFile("a", "1")
}
