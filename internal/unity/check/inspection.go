package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// inspection is the check of one parsed file. Nothing of the file outlives it.
type inspection struct {
	*checker
	file    *yaml.File
	docs    map[int64]*yaml.Document
	isNovel func(guid string) bool
	faults  []fault
	seen    map[faultKey]int // positions in faults
}

// fault is a finding whose object has no name yet.
type fault struct {
	rule      Rule
	severity  Severity // an Error if empty
	doc       *yaml.Document
	at        yaml.Node // absent for the document as a whole
	subject   string
	text      string
	traceless bool // nothing tells that the project ever had what is missing
	repeats   int
}

type faultKey struct {
	rule    Rule
	doc     *yaml.Document
	subject string
}

func (in *inspection) run() {
	in.indexDocuments()
	for i := range in.file.Docs {
		doc := &in.file.Docs[i]
		in.checkReferences(doc)
		if doc.Type() == "EditorBuildSettings" {
			in.checkBuildScenes(doc)
		}
	}
	in.checkHierarchy()
	if len(in.faults) > 0 {
		in.reportFaults()
	}
}

// add makes one fault of an object's many references to the same missing thing.
func (in *inspection) add(f fault) {
	key := faultKey{f.rule, f.doc, f.subject}
	if i, repeated := in.seen[key]; repeated {
		in.faults[i].repeats++
		return
	}
	in.seen[key] = len(in.faults)
	in.faults = append(in.faults, f)
}

// maxNamed bounds the cost of a file that is broken throughout: finding a property's path takes a search.
const maxNamed = 2000

func (in *inspection) reportFaults() {
	var asset *scene.Asset // stays nil beyond the limits of package scene
	if !project.IsMeta(in.file.Name) {
		asset, _ = in.loaders.next().Build(in.file)
	}
	for i, f := range in.faults {
		offset := f.doc.Span.Start
		if f.at.Exists() {
			offset = f.at.Span().Start
		}
		place := fmt.Sprintf("#%d (%s)", f.doc.ID, f.doc.Type())
		if i < maxNamed {
			place = describe(asset, f.doc, offset)
		}
		if f.repeats > 0 {
			place += fmt.Sprintf(" and %d more", f.repeats)
		}
		in.report(Finding{
			Rule: f.rule, Severity: cmp.Or(f.severity, Error), File: in.file.Name, Line: in.file.Line(offset),
			Message: place + ": " + f.text, object: f.doc.ID, subject: strings.Clone(f.subject),
		})
	}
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

// loaders shares a scene.Loader among a few files, and then starts anew: a loader keeps every prefab that it has read.
type loaders struct {
	files scene.Files

	mu      sync.Mutex
	current *scene.Loader
	uses    int
}

func (l *loaders) next() *scene.Loader {
	const filesEach = 32
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.uses%filesEach == 0 {
		l.current = scene.NewLoader(l.files)
	}
	l.uses++
	return l.current
}
