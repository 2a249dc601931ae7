package unity

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/edit"
	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/project"
	"cc4u/internal/workspace"
)

// adoptScripts returns a .meta file for each script that the operations attach and that has none.
// A guest's own tools make none, and without a GUID nothing can refer to a script.
func (c Config) adoptScripts(ops []edit.Op) (metas []workspace.Change, err error) {
	var names []string
	for _, op := range ops {
		if op.Is("add_component") && op.Component != "" && op.From == "" {
			names = append(names, scriptFile(op.Component))
		}
		if op.Script != "" {
			names = append(names, scriptFile(op.Script))
		}
	}
	if !c.Guest || names == nil {
		return nil, nil
	}
	snapshot, err := c.Project.Scan(context.Background())
	if err != nil {
		return nil, err
	}
	for _, e := range snapshot.OwnEntries() {
		if e.HasMeta || e.IsDir || !slices.ContainsFunc(names, func(name string) bool { return project.EndsWith(e.Path, name) }) {
			continue
		}
		if err := requireNoStrayMeta(snapshot, e.Path); err != nil {
			return nil, err
		}
		abs, err := c.Workspace.ResolveWrite(snapshot.Abs(e.Path) + ".meta")
		if err != nil {
			return nil, err
		}
		metas = append(metas, workspace.Change{Path: abs, Data: meta.New(false)})
	}
	return metas, nil
}

// scriptFile returns how the path of a component's script ends. A component is a path, or a class with or without its namespace.
func scriptFile(component string) string {
	name := strings.TrimSuffix(strings.ReplaceAll(component, `\`, "/"), ".cs")
	if !strings.Contains(name, "/") {
		name = name[strings.LastIndex(name, ".")+1:]
	}
	return name + ".cs"
}

// requireNoStrayMeta refuses where the script may have been moved: a new GUID would part it from its users for good.
func requireNoStrayMeta(snapshot *project.Snapshot, script string) error {
	var stray string
	for _, orphan := range snapshot.Orphans() {
		if project.Ext(orphan.Path()) == ".cs" && (stray == "" || path.Base(orphan.Path()) == path.Base(script)) {
			stray = orphan.Meta
		}
	}
	if stray == "" {
		return nil
	}
	return fmt.Errorf("%s has no .meta file, and %s has lost its script; if they belong together, move that file to %[1]s.meta, or else delete it", script, stray)
}

// withMetas lays the new files over the project.
func withMetas(snapshot *project.Snapshot, metas []workspace.Change) (*project.Snapshot, error) {
	if len(metas) == 0 {
		return snapshot, nil
	}
	files := map[string][]byte{}
	for _, m := range metas {
		name, inside := snapshot.Rel(m.Path)
		if !inside {
			return nil, fmt.Errorf("%s is missing and outside the Unity project; let the Editor make it", m.Path)
		}
		if e, _ := snapshot.Entry(strings.TrimSuffix(name, ".meta")); e.HasMeta { // an open Editor was quicker
			return nil, fmt.Errorf("%s has just appeared, so nothing was done; repeat the call", name)
		}
		files[name] = m.Data
	}
	return snapshot.With(files), nil
}
