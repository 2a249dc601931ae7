package frontmatter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var firstWord = regexp.MustCompile(`^\s*([\w-]+)`)

// Missing is the complaint about a field that has no value. It names the line that was probably meant for it.
func (d Document) Missing(key, advice string) error {
	number := 1
	for line := range strings.Lines(d.head) {
		if word := firstWord.FindStringSubmatch(line); word != nil && resembles(foldKey(word[1]), key) {
			return fmt.Errorf("line %d: it has no %s; start this line with %q and its text", number, key, key+": ")
		}
		number++
	}
	return fmt.Errorf("it has no %s; %s", key, advice)
}

// resembles allows letters in another order, and one wrong, missing or extra.
func resembles(word, key string) bool {
	extra, missing := 0, []rune(key)
	for _, letter := range word {
		if i := slices.Index(missing, letter); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else {
			extra++
		}
	}
	return extra <= 1 && len(missing) <= 1
}
