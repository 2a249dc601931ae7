package check

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/schema"
)

// loss is something that a change took away. Whether that breaks anything can be asked again after later changes.
type loss interface {
	// judge says what is broken now and how to mend it. It is false if nothing is.
	judge(p *Pass) (Finding, bool)
}

// maxNames is how many files a finding of a loss names.
const maxNames = 5

// reportLoss reports what a loss breaks, if that or its cause is in scope.
func (p *Pass) reportLoss(l loss) {
	if f, broken := l.judge(p); broken && (p.scope.has(f.File) || slices.ContainsFunc(f.users, p.scope.has)) {
		f.loss = l
		p.Report(f)
	}
}

// index lacks files only if the context has ended, which ends the pass with an error too.
func (p *Pass) index(of *model.Snapshot) *model.Index {
	index, _ := of.Index(p.ctx)
	return index
}

// foundUse is what is kept of a use, whose file is let go.
type foundUse struct {
	savedValue
	file          string
	line          int
	object, value string // for people
}

// savedValue tells a value from others, and from a later one in its place.
type savedValue struct {
	asset         string // as in a Finding
	element       int64
	property, raw string
}

// usesIn returns the uses in those files that pass the test, sorted. A damaged file is for another analyzer to report.
func (p *Pass) usesIn(snapshot *model.Snapshot, t model.Target, files []string, test func(model.Use) bool) (found []foundUse) {
	reader := p.reader
	if snapshot != p.Now {
		reader = snapshot.NewReader(model.ManyPrefabs)
	}
	var mu sync.Mutex
	_ = snapshot.EachOf(p.ctx, slices.Compact(slices.Sorted(slices.Values(files))), reader.Visiting(func(file *model.File) { // the pass returns the context's error
		_ = file.Uses(t, func(use model.Use) {
			if !test(use) {
				return
			}
			kept := foundUse{file: file.Path, line: use.Line}
			if isSaved(use) {
				object, _ := use.Element.Place()
				kept.object, kept.value = strings.Clone(object), strings.Clone(use.ValueText())
				kept.savedValue = savedValue{identify(snapshot, file.Path), use.Element.ID, strings.Clone(use.Property), strings.Clone(strings.Join(strings.Fields(use.Node.Raw()), " "))}
			}
			mu.Lock()
			defer mu.Unlock()
			found = append(found, kept)
		})
	}))
	slices.SortFunc(found, compareUses)
	return found
}

func compareUses(a, b foundUse) int { return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line) }

// filesOf returns each file once, sorted.
func filesOf(uses []foundUse) (files []string) {
	for _, use := range uses {
		files = append(files, use.file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// changedClass is a component or ScriptableObject whose script, or one that it is built on, has changed.
// It is followed by its GUID, as assets follow it.
type changedClass struct {
	guid    string
	oldPath string
	was     *schema.Type
	is      *schema.Type // nil if the script has no class any more
}

func (p *Pass) findChangedClasses() (classes []changedClass) {
	scripts := p.Now.ChangedScripts(p.Before)
	if len(scripts) == 0 {
		return nil
	}
	for _, path := range p.Before.Types().Dependents(scripts) {
		guid, _ := p.Before.GUIDOf(path)
		// Of a base class's many descendants, most are often in no asset.
		if _, stays := p.Now.PathOf(guid); !stays || !slices.Contains(scripts, path) && !p.index(p.Now).Mentions(guid) {
			continue
		}
		if was := p.Before.Types().File(path); mayBeComponent(was) {
			_, is := p.script(guid)
			classes = append(classes, changedClass{guid, path, was, is})
		}
	}
	return classes
}

// script returns where a script is now and its class, either of which may be missing.
func (p *Pass) script(guid string) (path string, class *schema.Type) {
	if path, _ = p.Now.PathOf(guid); project.IsScript(path) {
		class = p.Now.Types().File(path)
	}
	return path, class
}

// whereNow follows a file of the earlier snapshot through a move.
func (p *Pass) whereNow(path string) string {
	guid, _ := p.Before.GUIDOf(path)
	moved, _ := p.Now.PathOf(guid)
	return cmp.Or(moved, path)
}

// mayBeComponent includes ScriptableObjects, and a class whose base is not on disk.
func mayBeComponent(class *schema.Type) bool {
	return class != nil && (class.Kind == schema.Object || class.Kind == schema.Unknown)
}
