package find

import (
	"hash/maphash"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// subject is what a query holds of, or doesn't: a GameObject with its components, an object of an asset, or an importer.
type subject struct {
	snapshot *model.Snapshot
	path     string        // of the asset, for an importer too
	object   *scene.Object // nil unless it is a GameObject
	parts    []part        // the GameObject comes first
}

// part is one element of a subject.
type part struct {
	*scene.Element
	subject *subject
	whole   *inspector.Property
}

// load makes it the subject that an element is, or is a component of. One serves for all of a file.
func (s *subject) load(e *scene.Element) *subject {
	s.path, s.object, s.parts = project.AssetOf(e.Asset().Path), e.Owner, s.parts[:0]
	add := func(elements ...*scene.Element) {
		for _, e := range elements {
			s.parts = append(s.parts, part{Element: e, subject: s})
		}
	}
	if o := e.Owner; o != nil {
		add(o.Element)
		add(o.Components...)
		add(o.Hidden()...)
	} else {
		add(e)
	}
	return s
}

// name is a GameObject's or an object's, and otherwise the file's.
func (s *subject) name() string {
	if s.object != nil {
		return s.object.Name
	}
	if name, _ := s.parts[0].Place(); name != "" {
		return name
	}
	return project.Stem(s.path)
}

func (p *part) isImporter() bool { return project.IsMeta(p.Asset().Path) }

var shapeSeed = maphash.MakeSeed()

// shape is a hash of the part's class and of the names of its fields. Working out that a name fits
// no field costs far more, and a project has only some hundreds of shapes.
func (p *part) shape() uint64 {
	var h maphash.Hash
	h.SetSeed(shapeSeed)
	maphash.WriteComparable(&h, p.Script())
	maphash.WriteComparable(&h, p.Class)
	h.WriteString(p.Type)
	if p.isImporter() { // its settings are in groups, and in a list of platforms
		for node := range p.Doc.Body.Descendants() {
			if h.WriteString(node.Key()); node.Key() == "buildTarget" || node.Key() == "name" {
				h.WriteString(node.Raw())
			}
		}
	} else if p.Doc != nil {
		for field := range p.Doc.Body.Children() {
			h.WriteString(field.Key())
		}
	}
	for e := p.Element; e != nil; e = e.Source {
		for _, o := range e.Overrides {
			if field, _, _ := strings.Cut(o.Property, "."); p.Doc == nil || !p.Doc.Body.Get(field).Exists() {
				h.WriteString(field)
			}
		}
	}
	return h.Sum64()
}

// properties has the overrides applied. Most parts are ruled out before anything asks for it.
func (p *part) properties() inspector.Property {
	if p.whole == nil {
		whole := inspector.Of(p.subject.snapshot, p.Element, p.Properties())
		p.whole = &whole
	}
	return *p.whole
}
