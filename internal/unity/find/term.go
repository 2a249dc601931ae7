package find

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// level is what a term is about.
type level uint8

const (
	ofSubject  level = iota // its file, name, tag, layer or place
	ofType                  // the class of one of its parts
	ofProperty              // one value, which only some parts have
	ofContent               // anything in a part
	showOnly
)

// term is a word that has been looked up in the project.
type term struct {
	word
	level level
	test  func(*part) (verdict, Values)

	// These spare parsing files. Each may be nil.
	inFile   func(path string) bool // all that the term is about, where that is the file
	marker   marker
	importer func(path string) bool // the asset's importer may satisfy it

	class    *class
	property *propertyTest
}

func (t *term) holds(p *part) bool {
	v, _ := t.test(p)
	return v == yes
}

// filters are the keys that name no property.
var filters = []string{"t", "name", "tag", "layer", "in", "is", "ref", "text", "show"}

// lookUp returns the one term that a word stands for, or for show:a,b several.
func (s *Search) lookUp(w word) (terms []*term, err error) {
	var t *term
	key := strings.ToLower(w.key)
	switch isFilter := slices.Contains(filters, key) && (w.op == ":" || w.op == "=" && key != "text"); {
	case key == "*" && w.op == "=" && slices.Contains([]string{"null", "missing"}, strings.ToLower(w.value)):
		t, err = s.stateTerm(w.value)
	case !isFilter:
		t = s.propertyTerm(w, ofProperty)
	case w.value == "" && key != "name":
		err = fmt.Errorf("%s: lacks its value", key)
	case key == "show":
		for name := range strings.SplitSeq(w.value, ",") {
			terms = append(terms, s.propertyTerm(word{key: strings.TrimSpace(name), op: "=", value: anyValue}, showOnly))
			terms[len(terms)-1].word = word{key: key, op: ":", value: name}
		}
		return terms, nil
	default:
		t, err = map[string]func(string) (*term, error){
			"t": s.typeTerm, "name": nameTerm, "tag": s.tagTerm, "layer": s.layerTerm,
			"in": s.scopeTerm, "is": s.stateTerm, "ref": s.referenceTerm, "text": textTerm,
		}[key](w.value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w, err)
	}
	t.word = w
	return []*term{t}, nil
}

func noImporter(string) bool { return false }

// objectTerm is about GameObjects alone.
func objectTerm(holds func(*part) bool) *term {
	return &term{importer: noImporter, test: func(p *part) (verdict, Values) {
		if p.subject.object == nil {
			return inapplicable, nil
		}
		return verdictOf(holds(p)), nil
	}}
}

func fileTerm(holds func(path string) bool) *term {
	return &term{inFile: holds, test: func(p *part) (verdict, Values) { return verdictOf(holds(p.subject.path)), nil }}
}

// wildcard matches a whole text in any letter case, with * for any characters and ? for one.
func wildcard(pattern string) *regexp.Regexp {
	expr := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")))
	return regexp.MustCompile("(?is)^" + expr + "$")
}

// nameTerm takes a pattern with a slash for the end of a path too.
func nameTerm(pattern string) (*term, error) {
	name, pathEnd, hasSlash := wildcard(pattern), wildcard("*/"+pattern), strings.Contains(pattern, "/")
	t := &term{test: func(p *part) (verdict, Values) {
		o := p.subject.object
		return verdictOf(name.MatchString(p.subject.name()) || hasSlash && o != nil && pathEnd.MatchString("/"+o.Path())), nil
	}}
	t.importer = func(path string) bool { return name.MatchString(project.Stem(path)) }
	if inText := textMarker(pattern); inText != nil && !hasSlash {
		// What has no name in the text goes by that of its file, or of its model.
		t.marker = func(f *scannedFile) bool {
			return t.importer(project.AssetOf(f.Path)) || slices.ContainsFunc(f.sources, t.importer) || inText(f)
		}
	}
	return t, nil
}

const untagged = "Untagged"

// tagTerm also takes a tag that the project no longer defines, if some object still has it.
func (s *Search) tagTerm(typed string) (*term, error) {
	pattern, defined := wildcard(typed), s.snapshot.TagManager().Tags
	var isKnown sighting
	t := objectTerm(func(p *part) bool {
		tag := untagged
		if saved := p.properties().Get("m_TagString"); saved != nil {
			tag = saved.Text
		}
		return isKnown.note(pattern.MatchString(tag))
	})
	if !pattern.MatchString(untagged) {
		t.marker = textMarker(typed)
	}
	if !slices.ContainsFunc(defined, pattern.MatchString) {
		s.suspect(t, &isKnown, func() error { return fmt.Errorf("the project has no such tag%s", nearest.Suggest(typed, defined)) })
	}
	return t, nil
}

func (s *Search) layerTerm(typed string) (*term, error) {
	layers, err := inspector.LayersNamed(s.snapshot, typed)
	return objectTerm(func(p *part) bool {
		saved := p.properties().Get("m_Layer")
		return slices.ContainsFunc(layers, func(layer int) bool { return saved == nil && layer == 0 || saved.String() == fmt.Sprint(layer) })
	}), err
}

// scopeTerm takes a folder, a file, or a pattern for the end of a path.
func (s *Search) scopeTerm(typed string) (*term, error) {
	if strings.ContainsAny(typed, "*?") {
		pattern := wildcard("*/" + strings.ReplaceAll(typed, `\`, "/"))
		fits := func(path string) bool { return pattern.MatchString("/" + path) }
		if !slices.ContainsFunc(s.snapshot.OwnEntries(), func(e project.Entry) bool { return fits(e.Path) }) {
			return nil, fmt.Errorf("no path fits that%s", s.snapshot.Offer(typed))
		}
		return fileTerm(fits), nil
	}
	top, err := s.snapshot.LocateScope(s.options.Dir, typed, ".unity", ".prefab")
	if entry, exists := s.snapshot.Entry(top); exists && !entry.Own {
		err = fmt.Errorf("%s is in the package cache, which is not searched", top)
	}
	top = project.AssetOf(top)
	return fileTerm(func(path string) bool { return top == "." || project.IsWithin(path, top) }), err
}

// isPrefabRoot reports whether an element is what a prefab's file as a whole stands for.
func isPrefabRoot(e *scene.Element) bool {
	return e.IsObject() && e.Owner.Parent == nil && project.IsPrefab(e.Asset().Path)
}
