package refs

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

// manyFiles is more than anyone reads the places of. Parsing them all would cost more than the search.
const manyFiles = 100

// users finds the references to a target's GUIDs. Only the files that have one are parsed.
func (s *search) users(ctx context.Context, t target) error {
	t.In = func(path string) bool { return s.inScope(path) && (!t.isFolder || !within(t.path, path)) }
	t.ByPath = s.pathSearch(t)
	return s.usersIn(ctx, t)
}

// UsersOfAny finds the references to assets and folders, given by their exact paths, in one pass over the project.
func UsersOfAny(ctx context.Context, snapshot *model.Snapshot, paths []string) (*Result, error) {
	switch len(paths) {
	case 0:
		return &Result{}, nil
	case 1:
		return Find(ctx, snapshot, Query{Target: paths[0], Dir: snapshot.Project.Root})
	}
	s := &search{snapshot: snapshot}
	var members []project.Entry
	for _, path := range paths {
		members = append(members, snapshot.Below(path).OwnEntries()...)
	}
	t := target{name: prose.List(paths, 3), Target: s.anyOf(members)}
	t.ByPath = snapshot.NewPathSearch(slices.Concat(paths, project.Paths(members)), s.inScope)
	if err := s.usersIn(ctx, t); err != nil {
		return nil, err
	}
	return s.result(t, false), nil
}

// usersIn is users for a target that says where to look.
func (s *search) usersIn(ctx context.Context, t target) error {
	users, err := s.snapshot.Users(ctx, t.Target)
	if err != nil {
		return err
	}
	files := users.Files
	s.skipped = users.Skipped
	s.addPathUses(t, users.ByPath)
	if len(files)+len(s.found) == 0 && strings.Contains(strings.ToLower(t.path+"/"), "/resources/") {
		s.note("It is in a Resources folder, from which code may load it by a name that it builds as it runs.")
	}
	if s.brief && len(files) > manyFiles && t.Classes != nil {
		if files, err = s.snapshot.Confirm(ctx, t.Target, files); err != nil {
			return err
		}
	}
	if s.brief && len(files) > manyFiles {
		for _, r := range s.found {
			files = append(files, r.File)
		}
		s.files, s.found = files, nil
		return nil
	}
	return s.snapshot.EachOf(ctx, files, s.collect(t.Target, nil))
}

// dependencies finds the references in an asset and its .meta file, or in those of a folder.
func (s *search) dependencies(ctx context.Context, t target) error {
	if t.path == "" {
		return fmt.Errorf("%s is no asset of the project, so what it depends on can't be listed", t.name)
	}
	isDependency := func(g model.GUID) bool {
		guid := g.String()
		if asset, known := s.snapshot.PathOf(guid); known {
			return !within(t.path, asset) && s.inScope(asset)
		}
		return s.scope == "" && strings.Trim(guid, "0") != "" && !yaml.Ref{GUID: guid}.IsBuiltin()
	}
	isReference := func(use model.Use) bool {
		_, known := s.snapshot.PathOf(use.GUID.String())
		return known || referenceKey().Match(use.Lead[max(0, len(use.Lead)-20):])
	}
	var err error
	s.skipped, err = s.snapshot.Below(t.path).SearchTexts(ctx, s.collect(model.Target{GUIDs: isDependency}, isReference))
	missing := s.snapshot.MissingPackages()
	if len(missing) > 0 && slices.ContainsFunc(s.found, func(r Reference) bool { return r.Asset == "" }) {
		s.note("What is unresolved may be in a package that is not on disk (%s); opening the project in Unity fetches them.", prose.List(missing, 3))
	}
	if project.IsScript(t.path) && !t.isFolder {
		s.note("The assets that %s names are followed, but not the classes that it uses.", path.Base(t.path))
	}
	return cmp.Or(err, s.pathDependencies(ctx, t))
}

// referenceKey tells a GUID that no asset has from a hash, or from the ID of something that is no asset.
var referenceKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\bguid\\*"?[:=]\s*\\*"?|\bGUID:|m_AssetGUID: )$`) })
