package model

import (
	"context"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// maxHostFiles bounds the cost of a script that is used everywhere.
const maxHostFiles = 40

// Hosts returns the components of the class that a literal stands in, and of those derived from it: in the scenes and prefabs that add one,
// and in the prefabs that nest or vary those. It is false if there may be more. It builds the Index, and is empty if the context ends.
func (r *Reader) Hosts(ctx context.Context, l Literal) (hosts []*scene.Element, all bool) {
	guids := r.snapshot.scriptsRunning(l)
	if len(guids) == 0 {
		return nil, false
	}
	index, _ := r.snapshot.Index(ctx)
	var files []string
	for _, guid := range guids {
		files = append(files, index.Users(guid)...)
	}
	slices.Sort(files)
	files = slices.DeleteFunc(slices.Compact(files), func(path string) bool { return !project.IsScene(path) && !project.IsPrefab(path) })
	for _, path := range index.Reach(guids, project.Prefab) {
		if (project.IsPrefab(path) || project.IsScene(path)) && index.Shape(path).Animates && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	all = len(files) <= maxHostFiles
	for _, path := range files[:min(len(files), maxHostFiles)] {
		asset, err := r.Load(path)
		if err != nil {
			all = false
			continue
		}
		for o := range asset.Objects() {
			for _, c := range o.Components {
				if c.Class == scene.ClassMonoBehaviour && slices.Contains(guids, c.Script().GUID) {
					hosts = append(hosts, c)
				}
			}
		}
	}
	return hosts, all
}

// scriptsRunning returns the GUIDs of a literal's script and of those derived from it, or none if its class is not the script's.
func (s *Snapshot) scriptsRunning(l Literal) []string {
	guid, ok := s.GUIDOf(l.File)
	if !ok || l.Class != project.Stem(l.File) {
		return nil
	}
	guids := []string{guid}
	if class := s.types.File(l.File); class != nil {
		for _, derived := range s.types.Derived(class) {
			if guid, ok := s.GUIDOf(derived.File); ok && derived.SameDeclaration(s.types.File(derived.File)) {
				guids = append(guids, guid)
			}
		}
	}
	return guids
}

// Load is the snapshot's, but keeps the asset only as long as the latest prefabs.
func (r *Reader) Load(path string) (*scene.Asset, error) { return r.loader().Load(path) }

// StartsAtHost reports whether a ChildPath is looked up from the object that has the script.
func (l Literal) StartsAtHost() bool {
	receiver := strings.TrimPrefix(strings.TrimPrefix(l.Receiver, "this."), "gameObject.")
	return l.Kind == ChildPath && receiver == "transform" && l.ReceiverType == ""
}

// IsOn reports whether the receiver may be of one of these classes: it is declared as one or, with no declaration at hand,
// has a word in its name.
func (l Literal) IsOn(word string, classes ...string) bool {
	if l.ReceiverType != "" {
		return slices.Contains(classes, l.ReceiverType)
	}
	return strings.Contains(strings.ToLower(l.Receiver[strings.LastIndexByte(l.Receiver, '.')+1:]), word)
}

// FindsObject reports whether it is the whole path that a script gives to Transform.Find or GameObject.Find.
func (l Literal) FindsObject() bool {
	isTransform := l.Kind == ChildPath && (l.IsOn("transform", "Transform", "RectTransform") || l.IsOn("parent") || l.IsOn("getchild(") || l.IsOn("find("))
	return (isTransform || l.Kind == ObjectPath) && !l.Prefix && strings.Trim(l.Text, "/") != "" && !strings.Contains(l.Text, "..")
}

// NamesLabel reports whether it is the whole name of a tag, layer or sorting layer, and not given to a member of the project's own.
func (s *Snapshot) NamesLabel(l Literal) bool {
	switch {
	case l.Prefix || l.Text == "" || !slices.Contains(LabelKinds, l.Kind):
		return false
	case l.Kind != TagName || !l.Property:
		return true
	case l.Receiver == "" || l.Receiver == "this":
		return !l.Shadowed
	case l.ReceiverType != "":
		return s.types.Engine("UnityEngine."+l.ReceiverType) != nil
	}
	return l.IsOn("gameobject") || l.IsOn("transform") || l.IsOn("collider") || l.IsOn("parent") || l.IsOn("root")
}

// Finds reports whether the literal's path may lead to an object or through it, from wherever the script looks.
func (l Literal) Finds(o *scene.Object) bool {
	path, isAbsolute := strings.CutPrefix(l.Text, "/")
	for top := o; top != nil; top = top.Parent {
		below, fits := strings.CutPrefix(path, top.Name)
		if !fits || below != "" && below[0] != '/' || isAbsolute && top.Parent != nil {
			continue
		}
		below = strings.TrimPrefix(below, "/")
		if last, _ := top.Descend(below); top.Lacks(below) == "" && last.IsWithin(o) {
			return true
		}
	}
	return false
}

// MayFind reports whether any scene or prefab has an object at the literal's path. It builds the Index.
func (r *Reader) MayFind(ctx context.Context, l Literal) bool {
	index, _ := r.snapshot.Index(ctx)
	first, rest, _ := strings.Cut(strings.TrimPrefix(l.Text, "/"), "/")
	if name, isClone := strings.CutSuffix(first, "(Clone)"); isClone {
		first, l.Text = name, strings.Replace(l.Text, "(Clone)", "", 1)
	}
	files := index.Naming(first)
	if rest == "" || len(files) > maxHostFiles {
		return len(files) > 0
	}
	for _, path := range files {
		asset, err := r.Load(path)
		if err != nil {
			return true
		}
		for o := range asset.Objects() {
			if o.Name == first && l.Finds(o) {
				return true
			}
		}
	}
	return false
}
