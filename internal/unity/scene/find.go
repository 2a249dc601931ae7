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
	if o := a.AtPath(address); o != nil {
		return o.Element, nil
	}
	if digits, ok := strings.CutPrefix(address, "#"); ok {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && a.Element(id) != nil {
			return a.Element(id), nil
		}
		return nil, fmt.Errorf("%s has nothing with the fileID %s", a.Path, digits)
	}
	matches := a.loosely(address)
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		return nil, &noObjectError{a, address}
	}
	return nil, fmt.Errorf("%q fits %d objects of %s%s", address, len(matches), a.Path, listed("; use one of ", matches))
}

// AtPath returns the object that has a whole path, or nil.
func (a *Asset) AtPath(path string) *Object {
	for _, accepted := range []spellings{asPrinted, withFirst, anySpelling} {
		if o := findPath(a.Roots, path, accepted, nil); o != nil {
			return o
		}
	}
	return nil
}

// noObjectError looks for what to offer only if it is read, since callers also try addresses that may be something else.
type noObjectError struct {
	asset   *Asset
	address string
}

func (e *noObjectError) Error() string {
	return fmt.Sprintf("%s has no object %q%s", e.asset.Path, e.address, e.asset.offer(e.address))
}

// spellings are the ways to write an object's part of a path. Each takes in those before it.
type spellings uint8

const (
	asPrinted   spellings = iota
	withFirst             // Coin[1] for Coin
	anySpelling           // escaped or not
)

// findPath doesn't split the path: a name may hold a slash. It passes over the sibling except.
func findPath(siblings []*Object, path string, accepted spellings, except *Object) *Object {
	hasEscapes := strings.Contains(path, `\`)
	first, _, _ := strings.Cut(path, "/")
	name, _, _ := strings.Cut(first, "[")
	hash := hashOfLastPart(name)
	for _, o := range siblings {
		var found *Object
		switch {
		case o == except, o.key.isPlain && o.key.hash != hash:
		case accepted != anySpelling:
			found = o.follow(path, o.spelling(), accepted)
		default:
			if found = o.follow(path, o.Name, accepted); found == nil && hasEscapes && strings.ContainsAny(o.Name, `\/[`) {
				found = o.follow(path, escape(o.Name), accepted)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// follow returns where a path leads if it starts with the object, spelt as name.
func (o *Object) follow(path, name string, accepted spellings) *Object {
	rest, fits := strings.CutPrefix(path, name)
	if fits && strings.HasPrefix(rest, "[") && (o.nth > 1 || accepted != asPrinted) {
		var digits [20]byte
		rest, fits = strings.CutPrefix(rest[1:], string(append(strconv.AppendInt(digits[:0], int64(o.nth), 10), ']')))
	} else if o.nth > 1 {
		return nil
	}
	switch {
	case fits && rest == "":
		return o
	case fits && rest[0] == '/':
		return findPath(o.Children, rest[1:], accepted, nil)
	}
	return nil
}

// PathEnd is the end of a path, in any letter case.
type PathEnd struct {
	suffix           string
	hash, unnumbered uint16 // of its last part, and of that without [2]
}

// ParsePathEnd takes an address.
func ParsePathEnd(address string) PathEnd {
	suffix := "/" + strings.ToLower(strings.Trim(address, "/"))
	return PathEnd{suffix, hashOfLastPart(suffix), hashOfLastPart(suffix[:max(0, strings.LastIndexByte(suffix, '['))])}
}

// Fits reports whether an object's path, with or without its escapes, ends so.
func (end PathEnd) Fits(o *Object) bool {
	if o.key.hash != end.hash && o.key.hash != end.unnumbered && !o.escaped {
		return false
	}
	fits := func(segment func(*Object) string) bool {
		return strings.HasSuffix(end.suffix, strings.ToLower(segment(o))) && strings.HasSuffix("/"+strings.ToLower(o.pathBy(segment)), end.suffix)
	}
	return fits((*Object).Segment) || fits((*Object).plainSegment)
}

func (a *Asset) loosely(address string) []*Element {
	var matches []*Element
	end := ParsePathEnd(address)
	for o := range a.Objects() {
		if end.Fits(o) {
			matches = append(matches, o.Element)
		}
	}
	return append(matches, a.OthersCalled(address)...)
}

// OthersCalled returns those of Others whose name or type an address is, in any letter case.
func (a *Asset) OthersCalled(address string) (matches []*Element) {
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
