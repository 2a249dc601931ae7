package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// setMotion removes the blend tree that the state had, unless something else uses it.
func (ed *editor) setMotion(state int64, in inspector.Input) (err error) {
	ed.sweepAfter(func() {
		var motion yaml.Ref
		if motion, err = ed.motionOf(state, in); err == nil {
			ed.revise(state, func(body *scene.Value) { *fieldIn(body, "m_Motion") = *reference("m_Motion", motion) })
		}
	})
	return err
}

// motionOf reads a reference to a clip, or makes the blend tree that the input describes.
func (ed *editor) motionOf(state int64, in inspector.Input) (yaml.Ref, error) {
	if in.Kind == inspector.Object && !isExplicitReference(in) {
		id, err := ed.insertBlendTree(state, in)
		return yaml.Ref{ID: id}, err
	}
	if in.Kind == inspector.String {
		in.Text = ed.clipMeant(in.Text)
	}
	to := ed.propertiesOf(ed.asset.Element(state)).Child("m_Motion")
	to = to.Holding(reference("m_Motion", ed.asset.Element(state).Doc.Body.Get("m_Motion").Ref()))
	if err := ed.assignReference(to, in); err != nil {
		return yaml.Ref{}, err
	}
	if file, _ := ed.snapshot.PathOf(to.Ref.GUID); project.KindOf(file).Class == "AnimationClip" {
		if clip := ed.asset.Resolve(to.Ref); clip != nil && clip.Doc.Body.Get("m_Legacy").Int() != 0 {
			return yaml.Ref{}, fmt.Errorf("%s is a legacy clip, which an Animator can't play", file)
		}
	}
	return to.Ref, nil
}

// clipMeant completes the bare name of a clip, which is mostly that of its state too: of one in this file, or of the project's only one.
func (ed *editor) clipMeant(name string) string {
	if strings.ContainsAny(name, `/\$#>`) || name == "None" {
		return name
	}
	for _, e := range ed.asset.Others {
		if own, _ := e.Place(); e.Class == animation.ClassClip && own == name {
			return fmt.Sprint("#", e.ID)
		}
	}
	file := strings.TrimSuffix(name, ".anim") + ".anim"
	clips := slices.DeleteFunc(project.Paths(ed.snapshot.OwnEntries()), func(p string) bool { return !strings.EqualFold(path.Base(p), file) })
	if len(clips) == 1 {
		return clips[0]
	}
	if e, _ := ed.asset.Find(name); name == "" || e != nil && e.Class == animation.ClassBlendTree {
		return name
	}
	return file // and the error offers the nearest
}

// modelClipID returns the fileID of a clip inside a model, by its name, or of the only one. It is 0 if the .meta file names none.
func (ed *editor) modelClipID(file, typed string) (int64, error) {
	clips := animation.ModelClips(ed.snapshot, file)
	names := slices.Sorted(maps.Keys(clips))
	name, err := inspector.Meant(typed, names)
	if typed == "" && len(names) == 1 {
		name = names[0]
	}
	switch {
	case err != nil || len(names) == 0:
		return 0, err
	case name == "" && typed == "":
		return 0, fmt.Errorf(`%s has several clips; name one, as in "%[1]s > %s"%s`, file, names[0], nearest.Suggest("", names))
	case name == "":
		return 0, fmt.Errorf("the .meta file of %s names no clip %q%s", file, typed, nearest.Suggest(typed, names))
	}
	return clips[name], nil
}

const blendTreeExample = `{"blend": "Speed", "motions": [["Assets/Idle.anim", 0], ["Assets/Run.anim", 1]]}`

var (
	blendMotionNames    = []string{"motions", "children", "m_Childs"}
	blendParameterNames = []string{"blend", "parameter", "parameters", "m_BlendParameter"}
)

func isBlendTreeField(key string) bool {
	return isOneOf(key, slices.Concat(blendMotionNames, blendParameterNames, []string{"m_BlendParameterY", "type", "m_BlendType"})...)
}

// insertBlendTree makes a 1D tree for one parameter, and a 2D tree for two.
func (ed *editor) insertBlendTree(state int64, in inspector.Input) (int64, error) {
	if ed.hasOldPrefabs() {
		return 0, ed.requireModern()
	}
	if len(in.Children) == 1 && isOneOf(in.Children[0].Key, "blendTree", "tree") {
		in = in.Children[0]
	}
	var parameters, others []inspector.Input
	var motions inspector.Input
	for _, member := range in.Children {
		switch {
		case isOneOf(member.Key, blendMotionNames...):
			motions = member
		case isOneOf(member.Key, blendParameterNames...):
			parameters = append(itemsOf(member), parameters...)
		case isOneOf(member.Key, "m_BlendParameterY"):
			parameters = append(parameters, member)
		default:
			others = append(others, member)
		}
	}
	if len(parameters) == 0 || len(parameters) > 2 || len(motions.Children) == 0 {
		return 0, errors.New(`a blend tree takes one float parameter or two, and its motions, as in ` + blendTreeExample)
	}
	body := ed.newEngineObject(animation.ClassBlendTree)
	body.Get("m_Name").Text = "Blend Tree"
	for i, field := range []string{"m_BlendParameter", "m_BlendParameterY"} {
		name, err := parameterOfType(ed.graph(), parameters[min(i, len(parameters)-1)].Text, animation.Float)
		if err != nil {
			return 0, err
		}
		body.Get(field).Text = name
	}
	if err := ed.fillBlendTree(state, body, motions, len(parameters)); err != nil {
		return 0, err
	}
	id := ed.insertSubAsset(animation.ClassBlendTree, body)
	for _, member := range others {
		if err := ed.setAt(id, "", member.Key, member); err != nil {
			return 0, err
		}
	}
	if tree := animation.BlendTreeAt(ed.asset, yaml.Ref{ID: id}); tree != nil && (tree.Type == animation.Direct || tree.Type.Is2D() != (len(parameters) == 2)) {
		return 0, errors.New(`a blend tree's "type" is Simple1D for one parameter, and one of the 2D types for two`)
	}
	return id, nil
}

// itemsOf returns a list's items, or else the input alone.
func itemsOf(in inspector.Input) []inspector.Input {
	if in.Kind == inspector.List {
		return slices.Clone(in.Children)
	}
	return []inspector.Input{in}
}

// childMotion is one motion of a new blend tree.
type childMotion struct {
	motion inspector.Input
	at     []float32 // its threshold or its position
	speed  float32
}

// readChildMotion takes a path; a list of a path and numbers; an object; or a member whose key is the path.
func readChildMotion(in inspector.Input) (child childMotion, err error) {
	child.speed = 1
	var place []inspector.Input
	switch {
	case in.Key != "":
		child.motion, place = inspector.Input{Kind: inspector.String, Text: in.Key}, itemsOf(in)
	case in.Kind == inspector.Object:
		for _, member := range in.Children {
			switch {
			case isOneOf(member.Key, "motion", "clip"):
				child.motion = member
			case isOneOf(member.Key, "threshold", "position"):
				place = append(place, itemsOf(member)...)
			case isOneOf(member.Key, "speed", "timeScale"):
				if child.speed, err = readFloat(member); err != nil {
					return child, err
				}
			default:
				return child, fmt.Errorf("a blend tree's motion has no %q, only motion, threshold or position, and speed", member.Key)
			}
		}
	default:
		for _, part := range itemsOf(in) {
			if part.Kind == inspector.Number || part.Kind == inspector.List {
				place = append(place, itemsOf(part)...)
			} else {
				child.motion = part
			}
		}
	}
	if len(place) == 1 && place[0].Kind == inspector.Object { // {"x": 0, "y": 1}
		x, _ := place[0].Get("x")
		y, _ := place[0].Get("y")
		place = []inspector.Input{x, y}
	}
	child.at, err = readFloats(place)
	return child, err
}

// fillBlendTree spreads the motions of a 1D tree from 0 to 1 if none has a threshold, as the Editor does.
func (ed *editor) fillBlendTree(state int64, tree *scene.Value, motions inspector.Input, dimensions int) error {
	children := make([]childMotion, len(motions.Children))
	for i, in := range motions.Children {
		var err error
		if children[i], err = readChildMotion(in); err != nil {
			return err
		}
	}
	spread := func(i int) float32 { return float32(i) / float32(max(len(children)-1, 1)) }
	isAutomatic := dimensions == 1 && !slices.ContainsFunc(children, func(c childMotion) bool { return len(c.at) > 0 })
	for i, child := range children {
		switch {
		case isAutomatic:
			children[i].at = []float32{spread(i)}
		case len(child.at) != dimensions:
			return fmt.Errorf("motion %d needs %s", i+1, []string{`a threshold, as in ["Assets/Run.anim", 1]`, `a position, as in ["Assets/Left.anim", -1, 0]`}[dimensions-1])
		case slices.ContainsFunc(children[:i], func(other childMotion) bool { return slices.Equal(other.at, child.at) }):
			return fmt.Errorf("motion %d is at the same place as an earlier one", i+1)
		}
	}
	if dimensions == 2 {
		tree.Get("m_BlendType").Text = fmt.Sprint(int(blendTypeFor(children)))
	} else if !isAutomatic {
		slices.SortFunc(children, func(x, y childMotion) int { return cmp.Compare(x.at[0], y.at[0]) })
		tree.Get("m_UseAutomaticThresholds").Text = "0"
		tree.Get("m_MinThreshold").Text, tree.Get("m_MaxThreshold").Text = animation.Number(children[0].at[0]), animation.Number(children[len(children)-1].at[0])
	}
	for i, child := range children {
		motion, err := ed.motionOf(state, child.motion)
		if err != nil {
			return err
		}
		item, threshold := newItemOf(ed.class(animation.ClassBlendTree), "m_Childs"), child.at[0]
		if position := item.Get("m_Position"); dimensions == 2 {
			threshold, position.Get("x").Text, position.Get("y").Text = spread(i), animation.Number(child.at[0]), animation.Number(child.at[1])
		}
		item.Get("m_Motion").Ref, item.Get("m_Threshold").Text, item.Get("m_TimeScale").Text = motion, animation.Number(threshold), animation.Number(child.speed)
		item.Get("m_DirectBlendParameter").Text = tree.Get("m_BlendParameter").Text
		appendTo(tree, "m_Childs", item)
	}
	return nil
}

// blendTypeFor is the simple directional type, unless two motions lie in one direction, which that can't blend.
func blendTypeFor(children []childMotion) animation.BlendType {
	for i, a := range children {
		for _, b := range children[:i] {
			if a.at[0]*b.at[1] == a.at[1]*b.at[0] && a.at[0]*b.at[0]+a.at[1]*b.at[1] > 0 {
				return animation.FreeformDirectional2D
			}
		}
	}
	return animation.SimpleDirectional2D
}

// readFloat takes a finite number, or true or false.
func readFloat(in inspector.Input) (float32, error) {
	f, err := strconv.ParseFloat(in.Digits(), 32)
	if err != nil || !in.IsScalar() || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, fmt.Errorf("%s is no number that a float can hold", in)
	}
	return float32(f), nil
}

func readFloats(inputs []inspector.Input) (floats []float32, err error) {
	floats = make([]float32, len(inputs))
	for i := 0; i < len(inputs) && err == nil; i++ {
		floats[i], err = readFloat(inputs[i])
	}
	return floats, err
}
