package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Asset is a parsed file as the analyzers share it. Nothing of the file outlives it.
type Asset struct {
	*yaml.File

	pass   *Pass
	source *model.File
	byID   map[int64]*yaml.Document // nil if it keepsLinks
	faults []fault
	seen   map[faultKey]int // positions in faults

	// keepsLinks says that the project differs from the earlier one only in plain values of this file's revalued documents.
	keepsLinks bool
	revalued   []*yaml.Document
}

// newAsset lets the first of a duplicate fileID win, as package scene does.
func newAsset(p *Pass, source *model.File, file *yaml.File) *Asset {
	a := &Asset{File: file, pass: p, source: source, seen: map[faultKey]int{}}
	if a.revalued, a.keepsLinks = p.revaluedIn(file); a.keepsLinks {
		return a
	}
	a.byID = make(map[int64]*yaml.Document, len(file.Docs))
	for i := range slices.Backward(file.Docs) {
		a.byID[file.Docs[i].ID] = &file.Docs[i]
	}
	return a
}

// local returns the document that a node refers to, if it is in this file.
func (a *Asset) local(n yaml.Node) *yaml.Document {
	if ref := n.Ref(); ref.IsLocal() {
		return a.byID[ref.ID]
	}
	return nil
}

// fault is a finding whose object has no name yet.
type fault struct {
	rule      Rule
	severity  Severity // an Error if empty
	doc       *yaml.Document
	at        yaml.Node // absent for the document as a whole
	atKey     bool      // the place is the node's key, whose value may start on a later line
	subject   string
	text      string
	traceless bool // nothing tells that the project ever had what is missing
	onlyIfNew bool // see Finding
	repeats   int
}

type faultKey struct {
	rule    Rule
	doc     *yaml.Document
	subject string
}

// add makes one fault of an object's many references to the same missing thing.
func (a *Asset) add(f fault) {
	key := faultKey{f.rule, f.doc, f.subject}
	if i, repeated := a.seen[key]; repeated {
		a.faults[i].repeats++
		return
	}
	a.seen[key] = len(a.faults)
	a.faults = append(a.faults, f)
}

// maxNamed bounds the cost of a file that is broken throughout: finding a property's path takes a search.
const maxNamed = 2000

func (a *Asset) reportFaults() {
	isNamed := len(a.faults) > 0 && !a.pass.onlyIdentify
	var asset *scene.Asset // stays nil beyond the limits of package scene
	if isNamed && !project.IsMeta(a.Name) {
		asset, _ = a.source.Asset()
	}
	for i, f := range a.faults {
		finding := Finding{Rule: f.rule, Severity: cmp.Or(f.severity, Error), File: a.Name, object: f.doc.ID, subject: strings.Clone(f.subject), onlyIfNew: f.onlyIfNew}
		if isNamed {
			place := fmt.Sprintf("#%d (%s)", f.doc.ID, f.doc.Type())
			if i < maxNamed {
				place = describe(asset, f.doc, f.offset())
			}
			if f.repeats > 0 {
				place += fmt.Sprintf(" and %d more", f.repeats)
			}
			finding.Line, finding.Message = a.Line(f.offset()), place+": "+f.text
		}
		a.pass.Report(finding)
	}
}

func (f fault) offset() int {
	switch {
	case f.atKey:
		return f.at.KeySpan().Start
	case f.at.Exists():
		return f.at.Span().Start
	}
	return f.doc.Span.Start
}

// describe names a place as "Player/Gun (MeshFilter) m_Mesh".
func describe(asset *scene.Asset, doc *yaml.Document, offset int) string {
	var element *scene.Element
	_, property := doc.Body.Locate(offset)
	if asset != nil {
		element, property = asset.Site(offset)
	}
	if element == nil {
		return cmp.Or(property, doc.Type())
	}
	object, component := element.Place()
	if component != "" {
		component = "(" + element.Label() + ")"
	}
	parts := slices.DeleteFunc([]string{object, component, property}, func(part string) bool { return part == "" })
	return cmp.Or(strings.Join(parts, " "), fmt.Sprintf("#%d", doc.ID))
}
