//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLinksOfAnUntrustedFolderShowNothingOutside(t *testing.T) {
	w := newWorld(t, with(read("../home/kit/notes.txt")), done)
	w.write("~/kit/SKILL.md", skillText("kit", "MARK-skill", "Body"))
	w.write("~/kit/notes.txt", "MARK-notes")
	w.write("~/private.md", "MARK-private")
	w.write(".env", "MARK-env")
	w.write("CLAUDE.md", "@linked.md @alias.md")
	for link, target := range map[string]string{
		".claude/skills/kit": "~/kit", ".claude/commands/a.md": "~/private.md", ".claude/commands/b.md": ".env",
		".claude/rules/shared": "~/kit", "linked.md": "~/private.md", "alias.md": ".env", "AGENTS.md": ".env",
	} {
		must(t, os.MkdirAll(filepath.Dir(w.path(link)), 0o755))
		must(t, os.Symlink(w.path(target), w.path(link)))
	}
	out := w.run("-p", "/b", "--deny", "read(.env)")
	equal(t, "sent", marks(w.model.Last()), "")
	lacks(t, w.model.Last().Results()[0], "MARK")
	contains(t, out.stderr, "ignoring .claude/skills/kit, because it links out", "ignoring .claude/commands/a.md", "ignoring alias.md, because a permission rule")
}

func TestTerminalShowsStatusAndExpandsACommand(t *testing.T) {
	w := claudeWorld(t, with(say("reviewed")))
	term := w.chat("--trust")
	term.send("/status\r")
	term.await("commands: /bug:fix, /review-last")
	term.send("/review-last briefly\r")
	term.idleAfter("reviewed")
	contains(t, w.model.Last().LastText(), "Review the last change.\n\nARGUMENTS: briefly")
}
