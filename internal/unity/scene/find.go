package scene

import (
	"fmt"
	"strconv"
	"strings"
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
		return nil, fmt.Errorf("%s has no object %q%s", a.Path, address, listed("; there is ", a.alike(address)))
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

// alike returns the objects whose name holds the last part of the address, or else the roots.
func (a *Asset) alike(address string) (elements []*Element) {
	name := strings.ToLower(address[strings.LastIndex(address, "/")+1:])
	for o := range a.Objects() {
		if strings.Contains(strings.ToLower(o.Name), name) {
			elements = append(elements, o.Element)
		}
	}
	if len(elements) == 0 {
		for _, root := range a.Roots {
			elements = append(elements, root.Element)
		}
		elements = append(elements, a.Others...)
	}
	return elements
}

func listed(lead string, elements []*Element) string {
	const most = 8
	var names []string
	for _, e := range elements[:min(len(elements), most)] {
		if name, kind := e.Place(); e.Owner != nil {
			names = append(names, name)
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
