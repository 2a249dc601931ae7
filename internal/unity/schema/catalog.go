package schema

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/yaml"
)

// catalog is the tables as one release reads them.
type catalog struct {
	release     release
	definitions sync.Map // *entry -> *definition
	saved       sync.Map // savedForm -> *Type
}

var catalogs sync.Map // release -> *catalog

func catalogOf(version string) *catalog {
	oldest, _ := coveredReleases()
	return catalogAt(max(cmp.Or(parseRelease(version), parseRelease(assumedRelease)), oldest))
}

func catalogAt(r release) *catalog {
	c, _ := catalogs.LoadOrStore(r, &catalog{release: r})
	return c.(*catalog)
}

func coveredReleases() (oldest, newest release) {
	d := definition{lines: tables().byName["releases"].lines(0)}
	return parseRelease(d.fact(".oldest")), parseRelease(d.fact(".newest"))
}

func (c *catalog) has(e *entry) bool { return c.release.within(e.ranges) }

// current is nil for a type that the release doesn't have.
func (c *catalog) current(e *entry) *Type {
	if !c.has(e) {
		return nil
	}
	return c.typeOf(e)
}

func (c *catalog) class(id int) *Type {
	if i := slices.IndexFunc(tables().byID[id], c.has); i >= 0 {
		return c.typeOf(tables().byID[id][i])
	}
	return nil
}

// savedForm is what tells the forms of a class apart in a file.
type savedForm struct{ class, version int }

// fits takes a class that writes no serializedVersion as version 1, as Unity does.
func (f savedForm) fits(t *Type) bool { return t != nil && max(t.Version, 1) == f.version }

// savedAs returns a document's class in the nearest release that writes its serializedVersion, or else in this one.
func (c *catalog) savedAs(doc *yaml.Document) *Type {
	form := savedForm{doc.Class, max(int(doc.Body.Get("serializedVersion").Int()), 1)}
	t, known := c.saved.Load(form)
	if !known {
		t, _ = c.saved.LoadOrStore(form, c.nearestWith(form))
	}
	return t.(*Type)
}

func (c *catalog) nearestWith(form savedForm) *Type {
	own := c.class(form.class)
	if form.fits(own) {
		return own
	}
	// The last release of an older form, or else the first of a newer one.
	changes := versionChanges(form.class)
	later, _ := slices.BinarySearch(changes, c.release+1)
	candidates := make([]release, 0, len(changes))
	for _, change := range slices.Backward(changes[:later]) {
		candidates = append(candidates, change-1)
	}
	for _, r := range append(candidates, changes[later:]...) {
		if t := catalogAt(r).class(form.class); form.fits(t) {
			return t
		}
	}
	return own
}

// versionChanges returns the releases in which a class's name or serializedVersion changed, in order.
func versionChanges(class int) (changes []release) {
	add := func(ranges string) {
		for bound := range strings.FieldsFuncSeq(ranges, func(r rune) bool { return r == ',' || r == '-' }) {
			changes = append(changes, parseRelease(bound))
		}
	}
	for _, e := range tables().byID[class] {
		add(e.ranges)
		for _, l := range e.lines(0) {
			if l.key == ".version" {
				add(l.ranges)
			}
		}
	}
	slices.Sort(changes)
	return slices.Compact(changes)
}
