package e2e

import (
	"os"
	"regexp"
	"strconv"
	"testing"
)

func TestTheBuildingSkillsExamplesWork(t *testing.T) {
	skill, err := os.ReadFile("../internal/skill/builtin/unity-building/SKILL.md")
	must(t, err)
	examples := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllSubmatch(skill, -1)
	equal(t, "examples", len(examples), 3)
	for i, example := range examples {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			w := exampleWorld(t, with(call("unity_edit", input{"path": "Assets/Level.unity", "ops": decode[[]input](t, string(example[1]))})), done)
			w.write("Packages/manifest.json", `{"dependencies": {"com.unity.ugui": "2.0.0"}}`)
			guardReplace(w, guardTurret, "public void TurnTowards", "void Creak() {}\npublic void TurnTowards") // for the animation event
			result := w.work()[0]
			contains(t, result, "added")
			lacks(t, result, "Error: ")
		})
	}
}
