//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestLinkedSkillsLoopsAndPipes(t *testing.T) {
	w := newWorld(t)
	w.write("~/shared/bake/SKILL.md", skillText("", "Linked", "Body"))
	w.write("~/shared/bake/scripts/bake.sh", "echo baked")
	w.write(".agents/skills/pipe/other", "")
	w.write(".claude/other", "")
	w.fifo(".agents/skills/pipe/SKILL.md")
	for link, target := range map[string]string{
		".agents/skills/bake":      "~/shared/bake",
		".agents/skills/same":      "~/shared/bake",
		".agents/skills/loop":      ".agents/skills/loop",
		".claude/skills":           ".agents/skills",
		"~/shared/bake/scripts/up": "~/shared/bake",
	} {
		must(t, os.Symlink(w.path(target), w.path(link)))
	}
	w.run("mcp", "list", "--trust") // only then may a link lead out
	got, warnings := w.listedSkills()
	equal(t, "skills", len(got), 1)
	equal(t, "warnings", strings.Count(warnings, "\n"), 2)
	contains(t, warnings, "skills/loop: too many levels", "pipe/SKILL.md: it is not a regular file")

	w.script(with(loadSkill("bake"), read(".claude/skills/bake/scripts/bake.sh")), done)
	contains(t, w.run("-p", "Go").stderr, "pipe/SKILL.md")
	results := w.model.Last().Results()
	contains(t, results[0], w.path("~/shared/bake"), "scripts/bake.sh")
	contains(t, results[1], "echo baked")
}
