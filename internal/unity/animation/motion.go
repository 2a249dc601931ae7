package animation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// BlendType is Unity's BlendTreeType.
type BlendType int

// The types of blend tree.
const (
	Simple1D BlendType = iota
	SimpleDirectional2D
	FreeformDirectional2D
	FreeformCartesian2D
	Direct
)

// Is2D reports whether two parameters drive a tree of the type.
func (t BlendType) Is2D() bool { return t > Simple1D && t < Direct }

// BlendTree mixes motions by parameters.
type BlendTree struct {
	*scene.Element
	Type     BlendType
	Children []ChildMotion
}

// ChildMotion is one motion of a blend tree.
type ChildMotion struct {
	Motion yaml.Ref
	At     string // its threshold, its position, or its own parameter
	Speed  string
}

// BlendTreeAt returns the tree in the same file that a reference points to, or nil.
func BlendTreeAt(asset *scene.Asset, ref yaml.Ref) *BlendTree {
	e := asset.Element(ref.ID)
	if !ref.IsLocal() || e == nil || e.Class != ClassBlendTree {
		return nil
	}
	tree := &BlendTree{Element: e, Type: BlendType(e.Doc.Body.Get("m_BlendType").Int())}
	for item := range e.Doc.Body.Get("m_Childs").Children() {
		at := item.Get("m_Threshold").Text()
		if position := item.Get("m_Position"); tree.Type.Is2D() {
			at = "[" + position.Get("x").Text() + ", " + position.Get("y").Text() + "]"
		} else if tree.Type == Direct {
			at = item.Get("m_DirectBlendParameter").Text()
		}
		tree.Children = append(tree.Children, ChildMotion{item.Get("m_Motion").Ref(), at, item.Get("m_TimeScale").Text()})
	}
	return tree
}

func (t *BlendTree) String() string {
	x, y := t.Doc.Body.Get("m_BlendParameter").Text(), t.Doc.Body.Get("m_BlendParameterY").Text()
	switch t.Type {
	case Simple1D:
		return "blend tree by " + x
	case Direct:
		return "direct blend tree"
	default:
		kind := map[BlendType]string{SimpleDirectional2D: "simple directional", FreeformDirectional2D: "freeform directional", FreeformCartesian2D: "freeform Cartesian"}
		return fmt.Sprintf("%s blend tree by %s and %s", kind[t.Type], x, y)
	}
}

// DescribeMotion is Describe that knows blend trees, and the names of clips inside a file.
func DescribeMotion(snapshot *model.Snapshot, asset *scene.Asset, ref yaml.Ref) string {
	if tree := BlendTreeAt(asset, ref); tree != nil {
		return tree.String()
	}
	if e := asset.Element(ref.ID); ref.IsLocal() && e != nil && e.Class == ClassClip {
		return fmt.Sprintf("#%d (the clip %s in this file)", e.ID, e.Doc.Body.Get("m_Name").Text())
	}
	if path, known := snapshot.PathOf(ref.GUID); known && project.KindOf(path).Content == project.Art {
		for name, id := range ModelClips(snapshot, path) {
			if id == ref.ID {
				return path + " > " + name
			}
		}
	}
	return asset.Describe(ref)
}

// ModelClips returns the fileIDs of the clips that a model's .meta file names. One is 0 where the file doesn't record it.
func ModelClips(snapshot *model.Snapshot, path string) map[string]int64 {
	meta, err := snapshot.Parse(path + project.MetaExt)
	if err != nil || len(meta.Docs) == 0 {
		return nil
	}
	importer := meta.Docs[0].Body.Get("ModelImporter")
	recorded := map[string]int64{}
	for entry := range importer.Get("fileIDToRecycleName").Children() {
		if id, _ := strconv.ParseInt(entry.Key(), 10, 64); id/100_000 == ClassClip {
			recorded[entry.Text()] = id
		}
	}
	for entry := range importer.Get("internalIDToNameTable").Children() {
		if id := entry.Get("first").Get(strconv.Itoa(ClassClip)).Int(); id != 0 {
			recorded[entry.Get("second").Text()] = id
		}
	}
	clips := map[string]int64{}
	for clip := range importer.Get("animations").Get("clipAnimations").Children() { // the tables remember deleted clips too
		name := clip.Get("name").Text()
		clips[name] = cmp.Or(recorded[name], clip.Get("internalID").Int())
	}
	if len(clips) == 0 {
		return recorded
	}
	return clips
}

// Summary gives its motion, and what else differs from a new state.
func (s *State) Summary(snapshot *model.Snapshot) string {
	body := s.Doc.Body
	var words phrases
	words.add(s.IsMachine(), "state machine")
	words.add(!s.IsMachine() && s.Motion().IsNull(), "no motion")
	words.add(!s.Motion().IsNull(), DescribeMotion(snapshot, s.Asset(), s.Motion()))
	words.add(!s.IsMachine() && body.Get("m_Speed").Text() != "1", "speed "+body.Get("m_Speed").Text())
	for _, field := range slices.Sorted(maps.Keys(StateParameters)) {
		driven := strings.TrimSuffix(strings.TrimPrefix(field, "m_"), "Parameter")
		words.add(isOn(body.Get(field+"Active")), strings.ToLower(driven[:1])+driven[1:]+" by "+body.Get(field).Text())
	}
	words.add(isOn(body.Get("m_Mirror")), "mirrored")
	words.add(body.Get("m_WriteDefaultValues").Text() == "0", "no Write Defaults")
	words.add(body.Get("m_Tag").Text() != "", "tag "+body.Get("m_Tag").Text())
	for e := range s.Behaviours() {
		words.add(true, fmt.Sprintf("behaviour %s #%d", e.Type, e.ID))
	}
	return words.String()
}

// Summary says how a layer is laid over those before it. The first one always has its full weight.
func (l *Layer) Summary(c *Controller) string {
	var words phrases
	if l.SyncedTo >= 0 && l.SyncedTo < len(c.Layers) {
		words.add(true, "synced to "+c.Layers[l.SyncedTo].Name)
	}
	mask := l.Node.Get("m_Mask").Ref()
	words.add(l.Index > 0, "weight "+l.Node.Get("m_DefaultWeight").Text())
	words.add(isOn(l.Node.Get("m_BlendingMode")), "additive")
	words.add(!mask.IsNull(), "mask "+c.Asset().Describe(mask))
	words.add(isOn(l.Node.Get("m_IKPass")), "IK pass")
	return words.String()
}
