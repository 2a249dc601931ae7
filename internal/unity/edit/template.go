package edit

import (
	_ "embed"
	"strings"
	"sync"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// templateText holds a new object of each built-in class. A key may end in "@2022.2" for a field
// that exists from that release on, or in "@-2022.2" for one that existed until then.
//
//go:embed templates.yaml
var templateText string

type template struct {
	class int
	body  yaml.Node
}

var templates = sync.OnceValue(func() []yaml.Document {
	file, err := yaml.Parse("templates.yaml", templateText)
	if err != nil {
		panic(err)
	}
	return file.Docs
})

func templateOf(name string) (template, bool) {
	for _, doc := range templates() {
		if strings.EqualFold(doc.Type(), shortType(name)) {
			return template{doc.Class, doc.Body}, true
		}
	}
	return template{}, false
}

// templateNames lists the components that can be added.
func templateNames() (names []string) {
	const hierarchy = 3 // GameObject and the two Transforms come first
	for _, doc := range templates()[hierarchy:] {
		names = append(names, doc.Type())
	}
	return names
}

// fill returns a template's fields for this file: laid out as another object of that class in it is,
// or else as the project's version would. Unity gives a field that is left out its default.
func (ed *editor) fill(t template) *scene.Value {
	release := ed.version
	if t.class == scene.ClassTransform || t.class == scene.ClassRectTransform {
		if ed.usesRootOrder() {
			release = min(release, 202201)
		} else {
			release = max(release, 202202)
		}
	}
	defaults, current := fields(t.body.Key(), objectHeader()...), fields(t.body.Key(), objectHeader()...)
	for node := range t.body.Children() {
		field := scene.ValueOf(node)
		key, when, _ := strings.Cut(field.Key, "@")
		until, ended := strings.CutPrefix(when, "-")
		field.Key = key
		defaults.Children = append(defaults.Children, field)
		if when == "" || ended == (release < parseVersion(until)) {
			current.Children = append(current.Children, field)
		}
	}
	pattern := ed.firstDocument(func(d *yaml.Document) bool { return d.Class == t.class && !d.Stripped && isComplete(*d, t) })
	if pattern == nil {
		return current
	}
	like := fields(t.body.Key())
	for node := range pattern.Body.Children() {
		if node.Key() == "serializedVersion" {
			like.Children = append(like.Children, scene.ValueOf(node))
		} else if field := defaults.Get(node.Key()); field != nil {
			like.Children = append(like.Children, field)
		}
	}
	return like
}

// isComplete keeps a document that was written by hand, with fields left out, from serving as the pattern.
func isComplete(doc yaml.Document, t template) bool {
	for node := range t.body.Children() {
		if !strings.Contains(node.Key(), "@") && !doc.Body.Get(node.Key()).Exists() {
			return false
		}
	}
	return true
}
