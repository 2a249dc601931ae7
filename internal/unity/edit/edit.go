// Package edit changes a scene, a prefab or another text asset as the Editor would, touching no other byte.
// What it can't do safely it refuses: a refusal is far better than a damaged scene.
package edit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// Result is an edited asset that has been parsed and checked, but not written.
type Result struct {
	Before, After []byte
	Changes       []diff.Change

	current func() ([]byte, error)
}

// Save hands the new text to write, unless it is the old, or someone has changed the file meanwhile.
func (r Result) Save(write func([]byte) error) error {
	if bytes.Equal(r.Before, r.After) {
		return nil
	}
	if now, err := r.current(); err != nil || !bytes.Equal(now, r.Before) {
		return errors.New("the file changed while it was being edited, so nothing was written; try again")
	}
	return write(r.After)
}

// Apply does all the operations, in order, or none.
func Apply(ctx context.Context, snapshot *project.Snapshot, path string, ops []Op) (Result, error) {
	if len(ops) == 0 || len(ops) > MaxOps {
		return Result{}, fmt.Errorf("give from 1 to %d operations", MaxOps)
	}
	ed, err := open(ctx, snapshot, path)
	if err != nil {
		return Result{}, err
	}
	before := ed.asset
	for i, op := range ops {
		if err := ed.apply(op); err != nil {
			return Result{}, fmt.Errorf("operation %d (%s): %w; nothing was changed", i+1, op.Op, err)
		}
	}
	result := Result{
		Before: []byte(before.File.Text), After: []byte(ed.asset.File.Text), Changes: diff.Assets(before, ed.asset),
		current: func() ([]byte, error) { return snapshot.ReadFile(path) },
	}
	return result, ed.verify(before, result.After)
}

// editor is an asset part of the way through its operations. Every change replaces the asset,
// so an element must be looked up again by its ID after one.
type editor struct {
	ctx      context.Context
	snapshot *project.Snapshot
	loader   *scene.Loader
	scripts  *csharp.Index
	style    style
	asset    *scene.Asset
	original *yaml.File //  before the first operation
	// A shapeless value has no known form yet. An invented struct got its fields from the JSON alone.
	shapeless, invented map[*scene.Value]bool
	forced              bool // the caller accepts what a removal breaks in other files
	err                 error
}

func open(ctx context.Context, snapshot *project.Snapshot, path string) (*editor, error) {
	if entry, _ := snapshot.Entry(path); snapshot.Exists(path) && !entry.Own && !project.IsMeta(path) {
		return nil, fmt.Errorf("%s is in the package cache, which Unity overwrites; embed the package first", path)
	}
	ed := &editor{ctx: ctx, snapshot: snapshot, loader: scene.NewLoader(snapshot), scripts: csharp.NewIndex(snapshot)}
	var err error
	if ed.asset, err = ed.loader.Load(path); err != nil {
		return nil, err
	}
	ed.style, ed.original = styleOf(snapshot, ed.asset.File), ed.asset.File
	ed.shapeless, ed.invented = map[*scene.Value]bool{}, map[*scene.Value]bool{}
	return ed, nil
}

func (ed *editor) apply(op Op) error {
	kind, err := op.operation()
	if err != nil {
		return err
	}
	anchored := ed.usedAnchors()
	ed.forced = ed.forced || op.Force
	if err := kind.do(ed, op); err != nil {
		return err
	}
	ed.dropAnchors(anchored)
	return cmp.Or(ed.err, ed.ctx.Err())
}

// verify refuses a result in which check finds anything new, in this file or in those that use what it has lost.
func (ed *editor) verify(before *scene.Asset, text []byte) error {
	paths := []string{before.Path}
	if guid, ok := ed.snapshot.GUIDOf(before.Path); ok && !ed.forced && lostObjects(before, ed.asset) {
		users, err := ed.filesWith(guid)
		if err != nil {
			return err
		}
		paths = append(paths, users...)
	}
	findings, err := check.Since(ed.ctx, ed.snapshot.With(map[string][]byte{before.Path: text}), ed.snapshot, paths...)
	if err != nil || check.Count(findings, check.Error) == 0 {
		return err
	}
	listed, _ := check.Text(findings, 3000)
	advice := ""
	if findings[0].File != before.Path {
		advice = `; change those files first, or add "force": true`
	}
	return fmt.Errorf("nothing was changed, because the result would be broken%s:\n%s", advice, strings.TrimSpace(listed))
}

func lostObjects(before, after *scene.Asset) bool {
	for o := range before.Objects() {
		for _, e := range append([]*scene.Element{o.Element}, o.Components...) {
			if after.Element(e.ID) == nil {
				return true
			}
		}
	}
	return false
}

// find returns the object that an address names, or one of its components.
// With no address it is the asset's main object, or a prefab's root.
func (ed *editor) find(address, component string) (*scene.Element, error) {
	e, err := mainElement(ed.asset), error(nil)
	if address != "" {
		e, err = ed.asset.Find(address)
	}
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return nil, errors.New(`give the "object"`)
	case component == "" || strings.EqualFold(component, e.Type):
		return e, nil
	case e.Owner == nil:
		return nil, fmt.Errorf("%s is a %s, which has no components", address, e.Type)
	}
	return componentOf(e.Owner, component)
}

func (ed *editor) findObject(address string) (*scene.Object, error) {
	e, err := ed.find(address, "")
	if err != nil {
		return nil, err
	}
	if !e.IsObject() {
		return nil, fmt.Errorf("%s is a %s, not a GameObject", address, e.Type)
	}
	if e.Owner.Transform() == nil {
		return nil, fmt.Errorf("%s has lost its Transform; see what check says", address)
	}
	return e.Owner, nil
}

// componentOf takes Type, Type[2] or #fileID. Transform also finds a RectTransform.
func componentOf(o *scene.Object, name string) (*scene.Element, error) {
	var labels []string
	short := strings.TrimSuffix(name[strings.LastIndex(name, ".")+1:], "[1]")
	for _, c := range o.Components {
		if strings.EqualFold(c.Label(), short) || name == fmt.Sprint("#", c.ID) || (strings.EqualFold(short, "Transform") && c.IsTransform()) {
			return c, nil
		}
		labels = append(labels, c.Label())
	}
	if o.Doc == nil {
		return nil, errOpaque(o)
	}
	return nil, fmt.Errorf("%s has no %s, only %s", o.Path(), name, strings.Join(labels, ", "))
}

// isCertain is false of the root of an unreadable prefab whose fileIDs no file confirms.
func isCertain(e *scene.Element) bool {
	switch {
	case e.Doc != nil || len(e.Overrides) > 0 || e.Stripped != nil:
		return true
	case e.Source != nil:
		return isCertain(e.Source)
	}
	return e.Instance.HasModelIDs()
}

func errOpaque(o *scene.Object) error {
	e := o.Element
	for e.Source != nil {
		e = e.Source
	}
	if e.Instance == nil || e.Instance.Problem == "" {
		return fmt.Errorf("that part of %s can't be read", o.Path())
	}
	if e.Instance.Problem == scene.ProblemModel {
		return fmt.Errorf("%s comes from the model file %s, whose inside only the Editor can read", o.Path(), e.Instance.Path)
	}
	return fmt.Errorf("the prefab of %s can't be read (%s)", o.Path(), e.Instance.Problem)
}

// mainElement is what a reference to the asset as a whole means, or nil for a scene.
func mainElement(asset *scene.Asset) *scene.Element {
	if project.IsPrefab(asset.Path) && len(asset.Roots) > 0 {
		return asset.Roots[0].Element
	}
	for _, e := range asset.Others {
		if len(asset.Roots) == 0 && (len(asset.Others) == 1 || e.ID == int64(e.Class)*100_000) {
			return e
		}
	}
	return nil
}

// requireModern keeps structural changes out of files whose prefabs work by other rules.
func (ed *editor) requireModern() error {
	if strings.Contains(ed.asset.File.Text, "m_PrefabInternal:") {
		return errors.New("the file is in the format from before Unity 2018.3, in which only properties can be set; save it once in the Editor")
	}
	if ext := project.Ext(ed.asset.Path); ext != ".prefab" && ext != ".unity" {
		return errors.New("only a scene or a prefab has GameObjects")
	}
	return nil
}

// reload parses the text that a change has made. A failure is a bug here, and ends the edit.
func (ed *editor) reload(text string) {
	file, err := yaml.Parse(ed.asset.Path, text)
	var asset *scene.Asset
	if err == nil {
		asset, err = ed.loader.Build(file)
	}
	if err != nil {
		ed.err = fmt.Errorf("the result can't be read back: %w", err)
		return
	}
	ed.asset = asset
}
