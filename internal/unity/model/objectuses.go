package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// FindObject returns the GameObject that an address names in a scene or prefab.
func (s *Snapshot) FindObject(path, address string) (*scene.Object, error) {
	if !project.IsScene(path) && !project.IsPrefab(path) {
		return nil, fmt.Errorf(`%s has no objects or parameters; before ">" give a scene, a prefab or a controller`, path)
	}
	asset, err := s.Load(path)
	if err != nil {
		return nil, err
	}
	e, err := asset.Find(address)
	if err != nil {
		return nil, err
	}
	if !e.IsObject() {
		return nil, fmt.Errorf("%s is a %s, not a GameObject", address, e.Type)
	}
	return e.Owner, nil
}

// Versions returns an object and what the instances of its prefab make of it, at any depth of nesting, by file.
// The error is the context's.
func (s *Snapshot) Versions(ctx context.Context, o *scene.Object) ([]*scene.Object, error) {
	versions := []*scene.Object{o}
	guid, ok := s.GUIDOf(o.Asset().Path)
	if !ok || !project.IsPrefab(o.Asset().Path) {
		return versions, nil
	}
	index, err := s.Index(ctx)
	reader := s.NewReader(ManyPrefabs)
	for _, path := range index.Reach([]string{guid}, project.Prefab) {
		if path == o.Asset().Path || !project.IsScene(path) && !project.IsPrefab(path) {
			continue
		}
		if asset, unreadable := reader.Load(path); unreadable == nil {
			versions = append(versions, slices.DeleteFunc(slices.Collect(asset.Objects()), func(other *scene.Object) bool { return !other.Descends(o.Element) })...)
		}
	}
	return versions, err
}

// FindCall is a literal whose path may lead to an object, or through it.
type FindCall struct {
	CodeUse
	Start int // of the object's name in the text
}

// FindCalls returns the calls of Find that may come to one of these versions of an object. The error is the context's.
func (s *Snapshot) FindCalls(ctx context.Context, versions []*scene.Object) (calls []FindCall, err error) {
	literals, err := s.Literals(ctx, ChildPath, ObjectPath)
	reader, name := s.NewReader(ManyPrefabs), versions[0].Name
	for _, l := range literals {
		start := strings.Index("/"+l.Text+"/", "/"+name+"/")
		if start < 0 || l.Prefix {
			continue
		}
		var hosts []*scene.Element
		var all bool
		if l.StartsAtHost() {
			hosts, all = reader.Hosts(ctx, l)
		}
		reaches := func(host *scene.Element) bool {
			o, rest := host.Owner.Descend(l.Text[:start+len(name)])
			return rest == "" && o.Descends(versions[0].Element)
		}
		if slices.ContainsFunc(hosts, reaches) || len(hosts) == 0 && slices.ContainsFunc(versions, l.Finds) {
			sure := all && len(hosts) > 0 && !slices.ContainsFunc(hosts, func(host *scene.Element) bool { return !reaches(host) })
			calls = append(calls, FindCall{CodeUse{l, sure && strings.Count(l.Text, name) == 1}, start})
		}
	}
	return calls, err
}
