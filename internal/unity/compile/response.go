package compile

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/textfile"
)

// response is the compiler's command line for one assembly, as the Editor wrote it.
type response struct {
	options []option
	sources []string // absolute
}

type option struct {
	text  string // as written
	name  string // in lower case
	value string // without quotes
}

// An argument ends at a space outside quotes.
var argument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:"[^"]*"|[^\s"])+`) })

func readResponse(b build, assembly string) (response, error) {
	var r response
	for _, ext := range []string{".rsp", ".rsp2"} {
		data, err := os.ReadFile(b.path(assembly + ext))
		if err != nil && (ext == ".rsp" || !errors.Is(err, fs.ErrNotExist)) {
			return r, err
		}
		for line := range strings.Lines(textfile.String(data)) {
			if strings.HasPrefix(strings.TrimSpace(line), "#") {
				continue
			}
			for _, text := range argument().FindAllString(line, -1) {
				r.add(b.root, text)
			}
		}
	}
	if len(r.sources) == 0 {
		return r, errors.New(b.path(assembly+".rsp") + " names no scripts")
	}
	return r, nil
}

func (r *response) add(root, text string) {
	plain := strings.ReplaceAll(text, `"`, "")
	if !strings.ContainsAny(text[:1], "-/@") { // the Editor quotes every script, so "/home/..." is no option
		r.sources = append(r.sources, absolute(root, plain))
		return
	}
	name, value, _ := strings.Cut(plain[1:], ":")
	r.options = append(r.options, option{text, strings.ToLower(name), value})
}

// dependencies names the assemblies of the same build that this one refers to.
func (r response) dependencies() (names []string) {
	for _, o := range r.options {
		if name := o.dependency(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (o option) dependency() string {
	file := slashed(o.value)
	if !o.is("r", "reference") || !strings.Contains(file, artifactsFolder+"/") {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".dll"), ".ref")
}

func (o option) is(names ...string) bool { return slices.Contains(names, o.name) }

// isInput reports whether the value is a file that the compiler reads.
func (o option) isInput() bool {
	return o.is("r", "reference", "a", "analyzer", "additionalfile", "analyzerconfig", "ruleset")
}

// isDropped is true of an option that would write into the project, leave a compiler server running,
// or change the form of the messages. The path map only shapes the output, and fails on a folder with a comma.
func (o option) isDropped() bool {
	return o.is("out", "refout", "pdb", "doc", "errorlog", "generatedfilesout", "touchedfiles",
		"shared", "preferreduilang", "utf8output", "errorendlocation", "pathmap")
}
