package merge

import (
	"slices"

	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// whyIndivisible says why the fields of a document can't be merged one by one, or is "".
func whyIndivisible(docs [3]*yaml.Document) string {
	indexed := []string{"Mesh", "Texture2D", "Cubemap", "Sprite", "Tilemap", "NavMeshData", "LightProbes", "Avatar"}
	ours, theirs := docs[Ours], docs[Theirs]
	numbersItsObjects := func(doc *yaml.Document) bool { return doc.Body.Get("references").Get("version").Raw() == "1" }
	switch {
	case ours.Class != theirs.Class, ours.Stripped != theirs.Stripped, ours.Type() != theirs.Type():
		return "the two are different kinds of object"
	case ours.Class == scene.ClassPrefabInstance && scene.SourceOf(ours).GUID != scene.SourceOf(theirs).GUID:
		return "the two are instances of different prefabs"
	case slices.Contains(indexed, ours.Type()), numbersItsObjects(ours), numbersItsObjects(theirs):
		return "its fields hold indexes into each other"
	case managedObjectsClash(bodiesOf(docs)):
		return "one removed or replaced a [SerializeReference] object that the other changed or used"
	}
	return ""
}

// managedObjectsClash is true where a merge by rid would mix the fields of two classes, or part an object from its uses.
func managedObjectsClash(bodies nodes) bool {
	var lists nodes
	for side, body := range bodies {
		lists[side] = body.Get("references").Get("RefIds")
	}
	objects := indexSides(lists, func(object yaml.Node) string { return object.Get("rid").Raw() })
	for _, side := range bothSides {
		for _, rid := range objects[side].keys {
			n := objects.at(rid)
			was, own, other := n[Base], n[side], n[side.other()]
			if other.Exists() {
				if _, oneSided := unchallenged(n, same); !oneSided && !same(own.Get("type"), other.Get("type")) {
					return true
				}
			} else if was.Exists() && (!same(was, own) || countUses(bodies[side], rid) > countUses(bodies[Base], rid)) {
				return true
			}
		}
	}
	return false
}

func countUses(body yaml.Node, rid string) (count int) {
	for n := range body.Descendants() {
		if n.Key() == "rid" && n.Raw() == rid {
			count++
		}
	}
	return count
}
