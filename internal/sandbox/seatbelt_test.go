package sandbox

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSeatbeltProfileHoldsPathsOnlyAsParameters(t *testing.T) {
	const root = `/my "游戏")) (allow default) ;=\`
	options := seatbeltOptions(layout{
		writable: []string{root}, pinned: []string{root + "/.git"}, protected: []string{root + "/.cc4u"}, forbidden: []string{root + "/.git/commondir"},
		reopened: []string{root + "/.cc4u/tasks"}, hidden: []string{"/state"}, shown: []string{"/state/session"},
	})
	profile := options[len(options)-1]
	if strings.Contains(profile, "游戏") || strings.Contains(profile, "(allow network") {
		t.Errorf("the profile has a path or the network:\n%s", profile)
	}

	values := map[string]string{}
	for pair := range slices.Chunk(options[:len(options)-2], 2) {
		name, value, _ := strings.Cut(pair[1], "=")
		values[name] = strings.Replace(value, root, "ROOT", 1)
	}
	got := regexp.MustCompile(`\(param "(\w+)"\)`).ReplaceAllStringFunc(strings.TrimPrefix(profile, seatbeltBase), func(use string) string {
		return values[strings.Split(use, `"`)[1]]
	})
	const want = `(allow file-write* (subpath ROOT))
(deny file-write-unlink (literal ROOT/.git))
(deny file-write* (subpath ROOT/.cc4u))
(deny file-write* (subpath ROOT/.git/commondir))
(allow file-write* (subpath ROOT/.cc4u/tasks))
(deny file-read* file-write* (subpath /state))
(allow file-read* (subpath /state/session))
`
	if got != want {
		t.Errorf("the rules are:\n%swant:\n%s", got, want)
	}
}

func TestSeatbeltProfileDeniesByDefaultAndIsBalanced(t *testing.T) {
	options := seatbeltOptions(layout{network: true})
	code := regexp.MustCompile(`(?m);.*$|"[^"]*"`).ReplaceAllString(options[len(options)-1], "")
	if !strings.Contains(code, "(deny default)") || !strings.Contains(code, "(allow network-outbound") || strings.Count(code, "(") != strings.Count(code, ")") {
		t.Errorf("the profile is:\n%s", code)
	}
}
