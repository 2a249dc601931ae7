package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
)

// collect returns a visitor that adds each file's uses of a target, or those that keep is true of, to the result.
func (s *search) collect(t model.Target, keep func(model.Use) bool) func(path string, data []byte) {
	return s.snapshot.NewReader(model.ManyPrefabs).Visiting(func(file *model.File) {
		var found []Reference
		err := file.Uses(t, func(use model.Use) {
			if keep == nil || keep(use) {
				found = append(found, UseReference(s.snapshot, file.Path, use))
			}
		})
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.found = append(s.found, slices.Compact(found)...); err != nil {
			s.unparsed = append(s.unparsed, err.Error())
		}
	})
}

// UseReference is a use as a Reference. It copies the texts, each of which would keep its whole file in memory.
func UseReference(snapshot *model.Snapshot, path string, use model.Use) Reference {
	r := Reference{File: path, Line: use.Line, Property: use.Property}
	switch {
	case use.Element != nil:
		r.Object, r.Component = use.Element.Place()
		r.ID = use.Element.ID
	case use.Kind == model.Event:
		r.Object, r.Component = use.Clip, "AnimationClip"
	}
	if use.GUID == (model.GUID{}) {
		r.Detail, r.ByName = memberDetail(use), use.Kind.NamesClass()
	} else {
		r.GUID, r.Detail = use.GUID.String(), assetDetail(use.Kind)
		r.Asset, _ = snapshot.PathOf(r.GUID)
	}
	r.Object, r.Component, r.Property = strings.Clone(r.Object), strings.Clone(r.Component), strings.Clone(r.Property)
	return r
}

func assetDetail(kind model.UseKind) string {
	switch kind {
	case model.Instance:
		return "prefab instance"
	case model.Inherited:
		return "inherited from its prefab"
	case model.Override:
		return "override"
	case model.StaleOverride:
		return "override of something that the prefab no longer has"
	case model.Leftover:
		return "leftover of a prefab instance"
	}
	return ""
}

func memberDetail(use model.Use) string {
	switch use.Kind {
	case model.Value:
		return "= " + use.ValueText()
	case model.Override:
		return "= " + use.ValueText() + " (override)"
	case model.Preset:
		return "= " + use.ValueText() + " (preset)"
	case model.Component:
		return ""
	case model.ManagedType:
		return "= [SerializeReference] " + use.Class.Saved.FullName()
	case model.TargetType, model.ArgumentType, model.TypeName:
		return "= " + use.Class.Saved.FullName() + ", " + use.Class.Saved.Assembly
	case model.Control:
		return "<" + use.Class.Saved.FullName() + ">"
	case model.Call:
		detail := "calls " + use.Element.Asset().DescribeListener(use.Listener)
		if use.Class == (model.Class{}) {
			detail += " (its class is unknown)"
		}
		return detail
	case model.Curve:
		return fmt.Sprintf("animates %s.%s on %s", use.Class.Name, use.Node.Get("attribute").Text(), cmp.Or(use.Node.Get("path").Text(), "the animated root"))
	case model.Event:
		return fmt.Sprintf("animation event at %s, for any script with a method %s", use.Node.Get("time").Text(), use.Node.Get("functionName").Text())
	}
	return "perhaps: the name matches"
}
