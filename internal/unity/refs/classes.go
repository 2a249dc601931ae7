package refs

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
)

// classes is what a simple scan tells of the project's C#. Namespaces are left out.
// Each query about a script reads all scripts, so this looks only at the word "class", where package csharp reads every token.
type classes struct {
	files   map[string][]string // class -> the scripts that declare it
	derived map[string][]string // class -> those that extend it directly
}

// declaration matches from "class" to the base class, if there is one.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^class\s+@?([\pL\pN_]+)\s*(?:<[^{:]*?>)?\s*(?::\s*(?:[\pL\pN_]+(?:\.|::))*([\pL\pN_]+))?`)
})

func (s *search) scanClasses(ctx context.Context) (classes, error) {
	c := classes{files: map[string][]string{}, derived: map[string][]string{}}
	var mu sync.Mutex
	err := s.snapshot.EachScript(ctx, func(path string, code []byte) {
		for _, match := range declarations(code) {
			class, base := string(match[1]), string(match[2])
			mu.Lock()
			c.files[class], c.derived[base] = append(c.files[class], path), append(c.derived[base], class)
			mu.Unlock()
		}
	})
	return c, err
}

func declarations(code []byte) (matches [][][]byte) {
	const longest = 500
	keyword := []byte("class")
	for at := 0; ; at += len(keyword) {
		i := bytes.Index(code[at:], keyword)
		if i < 0 {
			return matches
		}
		at += i
		before := code[max(0, at-longest):at]
		before = before[bytes.LastIndexByte(before, '\n')+1:]
		if match := declaration().FindSubmatch(code[at:min(at+longest, len(code))]); match != nil && startsDeclaration(string(before)) {
			matches = append(matches, match)
		}
	}
}

// startsDeclaration judges the line before the word "class", which is also common in comments and constraints.
func startsDeclaration(line string) bool {
	line = strings.TrimLeft(line, "\uFEFF \t")
	inText := strings.Contains(line, "//") || strings.HasPrefix(line, "*") || strings.HasPrefix(line, "/*") || strings.Count(line, `"`)%2 == 1
	return !inText && !strings.HasSuffix(strings.TrimSpace(line), ":") && (line == "" || strings.ContainsAny(line[len(line)-1:], " \t]{};"))
}

// descendants returns the classes that inherit from one, by name.
func (c classes) descendants(class string) []string {
	family, seen := []string{class}, map[string]bool{class: true}
	for i := 0; i < len(family); i++ {
		for _, child := range c.derived[family[i]] {
			if !seen[child] {
				family, seen[child] = append(family, child), true
			}
		}
	}
	slices.Sort(family[1:])
	return family[1:]
}

// spelling returns a class's name in the letter case of its declaration, or "".
func (c classes) spelling(name string) (found string) {
	if c.files[name] != nil {
		return name
	}
	for class := range c.files {
		if strings.EqualFold(class, name) && (found == "" || class < found) {
			found = class
		}
	}
	return found
}

// componentTypes returns the names under which a class and its descendants appear on objects.
// Those are named after their scripts' files, which newer versions of Unity allow to differ from the class.
func (c classes) componentTypes(class string) map[string]bool {
	types := map[string]bool{}
	for _, class := range append(c.descendants(class), class) {
		types[strings.ToLower(class)] = true
		for _, file := range c.files[class] {
			if !slices.Contains(c.files[project.Stem(file)], file) {
				types[strings.ToLower(project.Stem(file))] = true
			}
		}
	}
	return types
}
