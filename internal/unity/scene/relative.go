package scene

import (
	"slices"
	"strings"

	"cc4u/internal/unity/yaml"
)

// Descend follows a path of names down from an object, as a clip and Transform.Find do, and returns the farthest
// object that it reaches and what is left of the path. A name may hold a slash, and of namesakes any may lead on.
func (o *Object) Descend(path string) (last *Object, rest string) {
	last, rest = o, path
	for _, child := range o.Children {
		below, fits := strings.CutPrefix(path, child.Name)
		if rest == "" || !fits || below != "" && below[0] != '/' {
			continue
		}
		if end, left := child.Descend(strings.TrimPrefix(below, "/")); len(left) < len(rest) || end.Doc == nil && last.Doc != nil {
			last, rest = end, left
		}
	}
	return last, rest
}

// Lacks returns the start of a path, up to the first object that is not there. It is "" if all are, or may be inside a model.
func (o *Object) Lacks(path string) string {
	last, rest := o.Descend(path)
	if rest == "" || last.Doc == nil {
		return ""
	}
	name, _, _ := strings.Cut(rest, "/")
	return path[:len(path)-len(rest)] + name
}

// PathFrom is the reverse of Descend. It is false unless the object is the other one, or below it.
func (o *Object) PathFrom(top *Object) (path string, isBelow bool) {
	for ; o != nil && o != top; o = o.Parent {
		path = o.Name + "/" + path
	}
	return strings.TrimSuffix(path, "/"), o != nil
}

// IsWithinPath reports whether a path of names is another one, or passes through it.
func IsWithinPath(path, start string) bool {
	rest, ok := strings.CutPrefix(path, start)
	return ok && (rest == "" || rest[0] == '/')
}

// ChildNames lists those of the object's children.
func (o *Object) ChildNames() (names []string) {
	for _, child := range o.Children {
		names = append(names, child.Name)
	}
	return names
}

// Descends reports whether the element is another one, or an instance's version of it at any depth of nesting.
func (e *Element) Descends(from *Element) bool {
	for ; e != nil; e = e.Source {
		if e.ID == from.ID && e.asset.Path == from.asset.Path {
			return true
		}
	}
	return false
}

// SavedAt returns the file and node that give one of the element's properties its value: the outermost override, or else the field.
func (e *Element) SavedAt(property string) (*Asset, yaml.Node) {
	for ; ; e = e.Source {
		for _, o := range slices.Backward(e.Overrides) {
			if o.Property == property {
				return e.asset, o.Node.Get("value")
			}
		}
		if e.Source == nil {
			break
		}
	}
	if e.Doc == nil {
		return e.asset, yaml.Node{}
	}
	node := e.Doc.Body
	for _, step := range ParsePath(property) {
		if step.Kind == Item {
			node = node.At(step.Index)
		} else {
			node = node.Get(step.Key)
		}
	}
	return e.asset, node
}

// IsWithin reports whether the object is the other one, or below it.
func (o *Object) IsWithin(top *Object) bool {
	_, isBelow := o.PathFrom(top)
	return isBelow
}
