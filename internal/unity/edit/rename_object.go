package edit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// objectRename is that of a GameObject, with the paths that pass through it.
type objectRename struct {
	*renaming
	object  *scene.Object
	name    string
	library *animation.Library
	paths   map[*animation.Source]map[string]bool // by which each clip and mask comes to the object
}

func (r *renaming) renameObject(path, address, name string) error {
	o, err := r.snapshot.FindObject(path, address)
	switch {
	case err != nil:
		return err
	case o.Name == name:
		return fmt.Errorf("%s is called %s already", o.Path(), name)
	case o.Parent == nil && project.IsPrefab(path):
		return fmt.Errorf("the root of a prefab goes by the file's name; move %s instead", path)
	case strings.ContainsAny(name, "/\r\n"):
		return fmt.Errorf(`%q can't be a name in a path: it must be one line, with no "/"`, name)
	}
	rename := &objectRename{r, o, name, animation.NewLibrary(r.snapshot), map[*animation.Source]map[string]bool{}}
	versions, err := r.snapshot.Versions(r.ctx, o)
	if err != nil {
		return err
	}
	versions = slices.DeleteFunc(versions, func(version *scene.Object) bool { return !rename.changes(version) })
	if err := cmp.Or(rename.findPaths(versions), rename.changePaths(), rename.changeCalls(versions)); err != nil {
		return err
	}
	// The object's name may need an override, and so a draft, which must not share its file with the splices.
	if err := r.write(); err != nil {
		return err
	}
	ed, err := r.enter(path)
	if err != nil {
		return err
	}
	value, _ := json.Marshal(name) // a string always encodes
	if err := ed.set(Op{Op: "set", Object: fmt.Sprint("#", o.ID), Property: "m_Name", Value: value}); err != nil {
		return err
	}
	return r.leave()
}

// changes reports whether an object takes its name from the one that is renamed.
func (r *objectRename) changes(o *scene.Object) bool {
	if !o.Descends(r.object.Element) {
		return false
	}
	savedIn, _ := o.SavedAt("m_Name")
	ownSavedIn, _ := r.object.SavedAt("m_Name")
	return savedIn.Path == ownSavedIn.Path
}

func (r *objectRename) findPaths(versions []*scene.Object) error {
	var opaque []string
	for _, o := range versions {
		played := r.library.Reaching(o)
		if len(played) > 0 && slices.Contains(o.Parent.ChildNames(), r.name) {
			return fmt.Errorf("in %s, %s has a child %q already, and a clip couldn't tell the two apart; choose another name", o.Asset().Path, o.Parent.Path(), r.name)
		}
		for _, p := range played {
			if r.paths[p.Source] == nil {
				r.paths[p.Source] = map[string]bool{}
			}
			r.paths[p.Source][p.Path] = true
		}
		opaque = append(opaque, r.library.ModelsPlayedOn(o)...)
	}
	if slices.Sort(opaque); len(opaque) > 0 {
		r.warn("the clips and avatar of a model can't be read or changed, and break if they name %s: %s", r.object.Name, prose.Few(slices.Compact(opaque), maxUsersNamed))
	}
	return nil
}

func (r *objectRename) changePaths() error {
	for _, source := range slices.SortedFunc(maps.Keys(r.paths), (*animation.Source).Compare) {
		e := r.library.Element(source)
		if e == nil {
			return fmt.Errorf("%s animates %s, and can't be read; see what check says", source.File, r.object.Name)
		}
		if err := r.requireUnshared(source); err != nil {
			return err
		}
		changed := map[string]string{}
		for n := range animation.PathsIn(e.Doc) {
			for start := range r.paths[source] {
				if scene.IsWithinPath(n.Text(), start) {
					changed[n.Text()] = strings.TrimSuffix(start, r.object.Name) + r.name + n.Text()[len(start):]
				}
			}
			if path, ok := changed[n.Text()]; ok {
				r.setScalar(source.File, n, path)
			}
		}
		for _, old := range slices.Sorted(maps.Keys(changed)) {
			if slices.Contains(source.Paths, changed[old]) {
				return fmt.Errorf("%s has the path %s already; remove those curves first, or just set the object's m_Name if they are meant for it", source.File, changed[old])
			}
			r.tell(source.File, e, "path", old, changed[old])
		}
		r.rehash(e, "path", changed)
	}
	return nil
}

// requireUnshared refuses if a player of the clip or mask has another object at a path that is to change.
func (r *objectRename) requireUnshared(source *animation.Source) error {
	players, err := r.library.PlayersOf(r.ctx, source.File, source.ID)
	if err != nil {
		return err
	}
	for _, player := range players {
		for _, path := range slices.Sorted(maps.Keys(r.paths[source])) {
			if o, rest := player.Owner.Descend(path); player.Owner.Lacks(path) == "" && (rest != "" || !r.changes(o)) {
				return r.leaveBehind(fmt.Sprintf("%s is also played by %s in %s, whose %s would no longer be animated",
					source.File, player.Owner.Path(), player.Asset().Path, path), "rename the object in the prefab that both come from, or give one a copy of the clip")
			}
		}
	}
	return nil
}

func (r *objectRename) changeCalls(versions []*scene.Object) error {
	calls, err := r.snapshot.FindCalls(r.ctx, versions)
	for _, call := range calls {
		text := call.Text[:call.Start] + r.name + call.Text[call.Start+len(r.object.Name):]
		r.renameInCode([]model.CodeUse{call.CodeUse}, text, r.object.Path()+" of "+r.object.Asset().Path)
	}
	return err
}
