package merge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// version is one side's file.
type version struct {
	*yaml.File
	byID    map[int64]*yaml.Document
	isMeta  bool
	newline string
	changed []*yaml.Document // by changedFrom, once it has been asked
}

// readVersions gives the base and theirs our line ends, so that equal documents have equal text.
func readVersions(in Input) (sides [3]*version, err error) {
	ours := project.Text(in.Versions[Ours])
	form := version{File: &yaml.File{Name: in.Path}, isMeta: isMeta(ours), newline: yaml.NewlineOf(ours)}
	var errs [3]error
	var group sync.WaitGroup
	for side, data := range in.Versions {
		group.Go(func() { sides[side], errs[side] = form.read(Side(side), project.Text(data)) })
	}
	group.Wait()
	return sides, cmp.Or(errs[Ours], errs[Theirs], errs[Base])
}

// isMeta goes by the content, since git hands a driver files with no extension.
func isMeta(text string) bool {
	return yaml.Sniff(text) == yaml.Other && strings.Contains(text[:min(len(text), yaml.SniffSize)], "fileFormatVersion:")
}

// read parses a side's text in the form of v.
func (v *version) read(side Side, text string) (*version, error) {
	if side == Base && yaml.Sniff(text) == yaml.Empty {
		return v.holding(&yaml.File{Name: v.Name}), nil
	}
	if side != Ours {
		text = yaml.WithNewline(text, v.newline)
	}
	file, err := v.reparse(text)
	if problem, ok := errors.AsType[*yaml.Error](err); ok {
		where := side.String()
		if problem.Line > 0 {
			where += fmt.Sprint(", line ", problem.Line)
		}
		if problem.Problem == yaml.Conflicted {
			problem.Cause = "it holds the markers of an earlier conflict"
		}
		return nil, fmt.Errorf("%s (%s): %s", v.Name, where, problem.Cause)
	}
	if v.isMeta != isMeta(text) {
		return nil, fmt.Errorf("%s: only one of ours and %s is a .meta file", v.Name, side)
	}
	read := v.holding(file)
	if len(read.byID) < len(file.Docs) {
		return nil, fmt.Errorf("%s (%s): two objects have one fileID; cc4u check names them", v.Name, side)
	}
	return read, nil
}

func (v *version) reparse(text string) (*yaml.File, error) {
	if v.isMeta {
		return yaml.ParseMeta(v.Name, text)
	}
	return yaml.Parse(v.Name, text)
}

func (v *version) holding(file *yaml.File) *version {
	next := &version{File: file, byID: make(map[int64]*yaml.Document, len(file.Docs)), isMeta: v.isMeta, newline: v.newline}
	for i := range file.Docs {
		next.byID[file.Docs[i].ID] = &file.Docs[i]
	}
	return next
}

func (v *version) has(id int64) bool { return v.byID[id] != nil }

func (v *version) hasClass(class int) bool {
	return slices.ContainsFunc(v.Docs, func(doc yaml.Document) bool { return doc.Class == class })
}

func (v *version) isScene() bool {
	const classRenderSettings = 104
	return v.hasClass(classRenderSettings) || v.hasClass(scene.ClassSceneRoots) || project.IsScene(v.Name)
}

func (v *version) ids() []int64 {
	ids := make([]int64, len(v.Docs))
	for i := range v.Docs {
		ids[i] = v.Docs[i].ID
	}
	return ids
}

func (v *version) header() string {
	if len(v.Docs) == 0 {
		return v.Text
	}
	return v.Text[:v.Docs[0].Span.Start]
}

// local returns the document that a field refers to, or nil.
func (v *version) local(field yaml.Node) *yaml.Document {
	if ref := field.Ref(); ref.IsLocal() {
		return v.byID[ref.ID]
	}
	return nil
}

// changedFrom returns the documents that the base lacks or has otherwise.
func (v *version) changedFrom(base *version) []*yaml.Document {
	if v.changed == nil {
		v.changed = []*yaml.Document{}
		for i := range v.Docs {
			if doc := &v.Docs[i]; !sameText(doc, base.byID[doc.ID]) {
				v.changed = append(v.changed, doc)
			}
		}
	}
	return v.changed
}
