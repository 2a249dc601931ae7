package diff

import (
	"cmp"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
)

// isNumbered is true of a list whose items never shift, since objects hold their positions.
func isNumbered(at Change) bool {
	return at.element != nil && at.element.Type == "TagManager" && at.Property == "layers"
}

// settingWords names a change of the project's settings. It is nil for any other.
func settingWords(c Change, was, now inspector.Property, project *model.Snapshot) *Words {
	var name func(*scene.Value) string
	switch list, _, _ := strings.Cut(c.Property, "["); now.Element.Type + "." + list {
	case "PhysicsManager." + model.CollisionMatrixKey, "Physics2DSettings." + model.CollisionMatrixKey:
		return collisionWords(c, project.TagManager())
	case "TagManager.m_SortingLayers.Array.data":
		name = func(layer *scene.Value) string { return layer.Get("name").String() }
	case "EditorBuildSettings.m_Scenes.Array.data":
		name = sceneWords
	default:
		return nil
	}
	item := c.Property[:strings.Index(c.Property, "]")+1]
	from, to := was.At(item).Value, now.At(item).Value
	switch {
	case item == c.Property && c.Kind == Added:
		return &Words{item, "", name(to)}
	case item == c.Property && c.Kind == Removed:
		return &Words{item, name(from), ""}
	case name(from) != name(to) && was.At(c.Property).String() == c.Old: // an item that has shifted had another path
		return &Words{item, name(from), name(to)}
	}
	return nil
}

func sceneWords(entry *scene.Value) string {
	if entry.Get("enabled").String() == "0" {
		return entry.Get("path").String() + " (disabled)"
	}
	return entry.Get("path").String()
}

// collisionWords names the pairs that changed, those of named layers first.
func collisionWords(c Change, tags *model.TagManager) *Words {
	const mostPairs = 8
	was, isOld := model.ParseCollisionMatrix(c.Old)
	now, isNew := model.ParseCollisionMatrix(c.New)
	pairsNow := func(collide bool) string {
		var named, unnamed []string
		for a, b := range model.LayerPairs() {
			switch pair := tags.LayerLabel(a) + " with " + tags.LayerLabel(b); {
			case now.Collides(a, b) != collide || was.Collides(a, b) == collide:
			case tags.Layers[a] == "" || tags.Layers[b] == "":
				unnamed = append(unnamed, pair)
			default:
				named = append(named, pair)
			}
		}
		return prose.Few(append(named, unnamed...), mostPairs)
	}
	switch on, off := pairsNow(true), pairsNow(false); {
	case !isOld || !isNew || cmp.Or(on, off) == "":
		return nil
	case on == "":
		return &Words{"collision of " + off, "on", "off"}
	case off == "":
		return &Words{"collision of " + on, "off", "on"}
	default:
		return &Words{"collision", "off for " + on, "off for " + off}
	}
}
