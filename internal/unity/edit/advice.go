package edit

import (
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// adviseOn warns where a new component of the engine's, with the values that it was given, differs from the Editor's or won't show.
func (ed *editor) adviseOn(e *scene.Element, class *schema.Type) {
	if names := unknownFields(class, e.Properties()); len(names) > 0 {
		ed.warn("the defaults of these fields of %s are not known, so they were left for Unity to supply: %s", prose.A(class), strings.Join(names, ", "))
	}
	ed.reportFit(e, class)
	switch class.Name {
	case "ParticleSystem":
		ed.warnOfNoMaterial(ed.sibling(e.Owner.ID, "UnityEngine.ParticleSystemRenderer"), "Default-ParticleSystem")
	case "LineRenderer", "TrailRenderer":
		ed.warnOfNoMaterial(e, "Default-Line")
	case "Terrain":
		if pipeline := ed.snapshot.RenderPipeline(); pipeline != model.BuiltInPipeline && e.Doc.Body.Get("m_MaterialTemplate").Ref().IsBuiltin() {
			ed.warn("the Terrain's default material doesn't draw in %s; set its material", pipeline)
		}
	case "Tilemap", "TilemapRenderer":
		if !ed.isInGrid(e.Owner) {
			ed.warn("a Tilemap needs a Grid on its object or above it")
		}
	}
}

func unknownFields(t *schema.Type, written *scene.Value) (names []string) {
	for _, f := range t.Fields() {
		switch field := written.Get(f.Name); {
		case field == nil && f.Default == nil:
			names = append(names, f.Name)
		case field != nil && f.Type.Kind == schema.Struct:
			names = append(names, unknownFields(f.Type, field)...)
		}
	}
	return names
}

func (ed *editor) warnOfNoMaterial(renderer *scene.Element, example string) {
	if renderer != nil && !hasMaterial(renderer) {
		ed.warn("a new %s has no material, so it draws in magenta; set its material, as to \"built-in %s\"", renderer.Type, example)
	}
}

func hasMaterial(renderer *scene.Element) bool {
	materials := renderer.Properties().Get("m_Materials")
	return materials == nil || slices.ContainsFunc(materials.Children, func(item *scene.Value) bool { return !item.Ref.IsNull() })
}

func (ed *editor) isInGrid(o *scene.Object) bool {
	return o != nil && (ed.sibling(o.ID, "UnityEngine.Grid") != nil || ed.isInGrid(o.Parent))
}
