package check

import (
	"iter"
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Most edits set a few plain values. What was linked wrongly before them is no new finding, so a large file need not be walked again.

// EachRelinked is EachAsset for an analyzer of fileIDs and references. It leaves out a file in which it could find nothing new.
func (p *Pass) EachRelinked(visit func(*Asset)) {
	p.EachAsset(func(a *Asset) {
		if !a.keepsLinks {
			visit(a)
		}
	})
}

// suspects yields the documents that may have a new fault of their own.
func (a *Asset) suspects() iter.Seq[*yaml.Document] {
	if a.keepsLinks {
		return slices.Values(a.revalued)
	}
	return func(yield func(*yaml.Document) bool) {
		for i := 0; i < len(a.Docs) && yield(&a.Docs[i]); {
			i++
		}
	}
}

// revaluedIn returns a file's changed documents, if no other file has changed, and this one in none of its links.
func (p *Pass) revaluedIn(now *yaml.File) (changed []*yaml.Document, keepsLinks bool) {
	if p.Before == nil || !p.Before.IsParsed(now.Name) {
		return nil, false
	}
	paths, _ := p.Now.Differences(p.Before.Snapshot)
	was, err := p.Before.Parse(now.Name)
	if !slices.Equal(paths, []string{now.Name}) || err != nil || len(was.Docs) != len(now.Docs) {
		return nil, false
	}
	for i := range now.Docs {
		if old, doc := &was.Docs[i], &now.Docs[i]; old.Text() != doc.Text() {
			if !slices.Equal(linksOf(old), linksOf(doc)) {
				return nil, false
			}
			changed = append(changed, doc)
		}
	}
	return changed, true
}

type placedRef struct {
	path string
	ref  yaml.Ref
}

// linksOf returns all that the analyzers of links read in a document.
func linksOf(doc *yaml.Document) []placedRef {
	header, _, _ := strings.Cut(doc.Text(), "\n")
	links := []placedRef{{path: header}, {path: doc.Body.Get("m_EditorClassIdentifier").Raw()}}
	var collect func(n yaml.Node, path string)
	collect = func(n yaml.Node, path string) {
		if n.IsRef() {
			links = append(links, placedRef{path, n.Ref()})
		} else {
			for child := range n.Children() {
				collect(child, path+"."+child.Key())
			}
		}
	}
	collect(doc.Body, "")
	return links
}
