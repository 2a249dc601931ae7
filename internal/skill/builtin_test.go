package skill

import (
	"strings"
	"testing"
)

func TestBuiltinSkillsLoad(t *testing.T) {
	set, warnings := Discover(Places{Unity: true})
	if len(set.All()) != 4 || len(warnings) > 0 || len(set.Dirs()) > 0 {
		t.Fatalf("skills %v, warnings %q, folders %q", set.All(), warnings, set.Dirs())
	}
	for _, skill := range set.All() {
		if text, err := skill.Load(); err != nil || !strings.Contains(text, "\n## ") {
			t.Errorf("%s: %v in %q", skill.Name, err, text)
		}
	}
}
