package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
)

// Find returns what an address names: a GameObject by its path, by the unique end of its path in any letter case,
// or one of Others by its name or type. "#fileID" names any element.
func (a *Asset) Find(address string) (*Element, error) {
	if o := findPath(a.Roots, address); o != nil {
		return o.Element, nil
	}
	if digits, ok := strings.CutPrefix(address, "#"); ok {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && a.byID[id] != nil {
			return a.byID[id], nil
		}
		return nil, fmt.Errorf("%s has nothing with the fileID %s", a.Path, digits)
	}
	matches := a.loosely(address)
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		return nil, fmt.Errorf("%s has no object %q%s", a.Path, address, a.offer(address))
	}
	return nil, fmt.Errorf("%q fits %d objects of %s%s", address, len(matches), a.Path, listed("; use one of ", matches))
}

// findPath doesn't split the path: a name may hold a slash.
func findPath(siblings []*Object, path string) *Object {
	for _, o := range siblings {
		for _, segment := range []string{o.Segment(), o.Name + "[" + strconv.Itoa(o.nth) + "]"} {
			if path == segment {
				return o
			}
			if rest, ok := strings.CutPrefix(path, segment+"/"); ok {
				if found := findPath(o.Children, rest); found != nil {
					return found
				}
				break
			}
		}
	}
	return nil
}

func (a *Asset) loosely(address string) []*Element {
	var matches []*Element
	suffix := "/" + strings.ToLower(strings.Trim(address, "/"))
	for o := range a.Objects() {
		if strings.HasSuffix(suffix, strings.ToLower(o.Segment())) && strings.HasSuffix("/"+strings.ToLower(o.Path()), suffix) {
			matches = append(matches, o.Element)
		}
	}
	for _, e := range a.Others {
		if name, _ := e.Place(); (name != "" && strings.EqualFold(name, address)) || strings.EqualFold(e.Type, address) {
			matches = append(matches, e)
		}
	}
	return matches
}

// offer ends an error with the objects named like the last part of the address,
// or else those that have a component of that name, or else the roots.
func (a *Asset) offer(address string) string {
	typed := address[strings.LastIndex(address, "/")+1:]
	var names []string
	named := map[string][]*Element{}
	var holders []*Element
	for o := range a.Objects() {
		if named[o.Name] == nil {
			names = append(names, o.Name)
		}
		named[o.Name] = append(named[o.Name], o.Element)
		if slices.ContainsFunc(o.Components, func(c *Element) bool { return c.IsCalled(typed) }) {
			holders = append(holders, o.Element)
		}
	}
	var alike []*Element
	for _, name := range nearest.Names(typed, names) {
		alike = append(alike, named[name]...)
	}
	switch {
	case len(holders) > 0:
		return listed(fmt.Sprintf(`; %s is a "component", of the "object" `, typed), holders)
	case len(alike) > 0:
		return listed("; did you mean ", alike) + "?"
	}
	if len(a.Roots) == 1 {
		return fmt.Sprintf(`; for its root use "object": %q`, a.Roots[0].Path())
	}
	for _, root := range a.Roots {
		alike = append(alike, root.Element)
	}
	return listed("; there is ", append(alike, a.Others...))
}

// IsCalled reports whether a loosely typed name is the element's Type or Label. Transform also fits a RectTransform.
func (e *Element) IsCalled(typed string) bool {
	names := []string{e.Type}
	if e.IsTransform() {
		names = append(names, "Transform")
	}
	if strings.HasSuffix(typed, "]") {
		names = append(names, e.Label())
	}
	return len(nearest.Same(typed, names)) > 0
}

func listed(lead string, elements []*Element) string {
	const most = 8
	var names []string
	for _, e := range elements[:min(len(elements), most)] {
		if name, kind := e.Place(); e.Owner != nil {
			names = append(names, strconv.Quote(name))
		} else {
			names = append(names, fmt.Sprintf("#%d (%s)", e.ID, strings.TrimSpace(kind+" "+name)))
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case len(elements) > most:
		names = append(names, "...")
	}
	return lead + strings.Join(names, ", ")
}
