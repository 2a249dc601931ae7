package skill

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCatalogueGivesUpDetailToFitItsBudget(t *testing.T) {
	long := strings.Repeat("烘焙", 100)
	set := &Set{skills: []Skill{{Name: "brief", Description: "Short."}}}
	for i := range 20 {
		set.skills = append(set.skills, Skill{Name: fmt.Sprint("skill-", i), Description: long})
	}
	for budget, want := range map[int]string{
		20_000: "- skill-19: " + long,
		3000:   "- brief: Short.\n- skill-0: 烘焙",
		500:    "skill-18, skill-19",
		180:    "skill-3 (16 more are not listed)",
	} {
		if got := set.Catalogue(budget); !strings.Contains(got, want) {
			t.Errorf("with %d bytes, %q is missing from:\n%s", budget, want, got)
		}
	}
	for budget := -1; budget < 14_000; budget += 13 {
		if got := set.Catalogue(budget); len(got) > max(budget, 0) || !utf8.ValidString(got) {
			t.Fatalf("with %d bytes, got %d:\n%s", budget, len(got), got)
		}
	}
	if got := new(Set).Catalogue(1000); got != "" {
		t.Errorf("with no skills, got %q", got)
	}
}
