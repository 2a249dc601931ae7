package edit

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// version is a Unity release as one number: 2022.2 is 202202, and 6000.0 is 600000.
type version int

// newest stands in where a project doesn't say.
const newest version = 600000

func parseVersion(text string) version {
	parts := append(strings.Split(text, "."), "")
	major, _ := strconv.Atoi(parts[0])
	minor, _ := strconv.Atoi(parts[1])
	return version(major*100 + minor)
}

// style is how Unity would write to one file. What the file shows counts for more than the project's version,
// since a file keeps the form of the Editor that last saved it.
type style struct {
	version       version
	newline       string
	wrapsFlow     bool // it breaks {fileID: ...} after column 80
	quotesIndexes bool // it quotes text that ends in "]"
}

var (
	wrappedFlow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\r?\n +type: \d\}`) })
	plainIndex  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`propertyPath: [^'\n]*\]\r?\n`) })
)

func styleOf(snapshot *project.Snapshot, file *yaml.File) style {
	s := style{version: cmp.Or(parseVersion(snapshot.Project.Version()), newest), newline: "\n"}
	if line, _, _ := strings.Cut(file.Text, "\n"); strings.HasSuffix(line, "\r") {
		s.newline = "\r\n"
	}
	settings, _ := snapshot.ReadFile("ProjectSettings/EditorSettings.asset") // without it, the default holds
	oneLine := strings.Contains(string(settings), "OnOneLine: 1") || (settings == nil && s.version >= 202001)
	s.wrapsFlow = wrappedFlow().MatchString(file.Text) || (!oneLine && !hasLongFlow(file.Text))
	s.quotesIndexes = strings.Contains(file.Text, "propertyPath: '") || (s.version >= newest && !plainIndex().MatchString(file.Text))
	return s
}

func hasLongFlow(text string) bool {
	for line := range strings.Lines(text) {
		if strings.LastIndex(line, ", type: ") >= lineWidth {
			return true
		}
	}
	return false
}
