package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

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

// addModelDefaults lets the root of an unreadable instance have what every GameObject or Transform has.
// The values are unknown, so that any set makes an override.
func addModelDefaults(e *scene.Element, properties *scene.Value) {
	var paths []string
	switch {
	case e.IsObject():
		paths = []string{"m_Name", "m_IsActive", "m_Layer", "m_TagString", "m_StaticEditorFlags"}
	case e == e.Owner.Transform():
		paths = append(slices.Clone(scene.Placement), "m_LocalScale.x", "m_LocalScale.y", "m_LocalScale.z")
	}
	for _, path := range paths {
		v := properties
		for key := range strings.SplitSeq(path, ".") {
			if v.Get(key) == nil {
				v.Kind, v.Children = scene.Struct, append(v.Children, text(key, unknown))
			}
			v = v.Get(key)
		}
	}
}
