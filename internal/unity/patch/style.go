package patch

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Defaults is how a project's Editor writes, for a file that doesn't show it.
type Defaults struct {
	WrapsFlow     bool // it breaks {fileID: ...} after column 80
	QuotesIndexes bool // it quotes text that ends in "]"
}

// DefaultsOf reads a project's version and settings. A project that doesn't say is taken for the newest.
func DefaultsOf(snapshot *project.Snapshot) Defaults {
	major, _, _ := strings.Cut(snapshot.Project.Version(), ".")
	isAtLeast := func(release int) bool {
		number, err := strconv.Atoi(major)
		return err != nil || number >= release
	}
	settings, _ := snapshot.ReadFile("ProjectSettings/EditorSettings.asset") // without it, the default holds
	oneLine := strings.Contains(string(settings), "OnOneLine: 1") || (settings == nil && isAtLeast(2020))
	return Defaults{WrapsFlow: !oneLine, QuotesIndexes: isAtLeast(6000)}
}

// style is how Unity would write to one file. What the file shows counts for more than the project's defaults,
// since a file keeps the form of the Editor that last saved it. Seeing that takes a search, which most values don't need.
type style struct {
	newline                  string
	wrapsFlow, quotesIndexes func() bool
}

var plainIndex = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`propertyPath: [^'\n]*\]\r?\n`) })

func styleOf(text string, defaults Defaults) style {
	s := style{newline: yaml.NewlineOf(text)}
	s.wrapsFlow = sync.OnceValue(func() bool { return hasWrappedFlow(text) || (defaults.WrapsFlow && !hasLongFlow(text)) })
	s.quotesIndexes = sync.OnceValue(func() bool {
		return strings.Contains(text, "propertyPath: '") || (defaults.QuotesIndexes && !plainIndex().MatchString(text))
	})
	return s
}

// hasWrappedFlow looks for a reference whose type starts a line.
func hasWrappedFlow(text string) bool {
	for _, newline := range []string{"\n", "\r\n"} {
		for _, rest, found := strings.Cut(text, ","+newline+" "); found; _, rest, found = strings.Cut(rest, ","+newline+" ") {
			if value, isType := strings.CutPrefix(strings.TrimLeft(rest, " "), "type: "); isType && len(value) > 1 && value[1] == '}' {
				return true
			}
		}
	}
	return false
}

func hasLongFlow(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > lineWidth && strings.LastIndex(line, ", type: ") >= lineWidth {
			return true
		}
	}
	return false
}
