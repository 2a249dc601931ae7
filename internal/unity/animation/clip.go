package animation

import (
	"cmp"
	"fmt"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// The lists of a clip that hold one curve an item, and its settings.
const (
	FloatCurves       = "m_FloatCurves"
	PPtrCurves        = "m_PPtrCurves"
	EditorCurves      = "m_EditorCurves"
	EulerEditorCurves = "m_EulerEditorCurves"
	Settings          = "m_AnimationClipSettings"
)

// VectorProperty is a property of a Transform whose axes a clip saves as one curve, in a list of their own.
type VectorProperty struct {
	List, Attribute string
	ID              uint32 // stands for the attribute in m_ClipBindingConstant
}

// The vector properties.
var (
	Position = VectorProperty{"m_PositionCurves", "m_LocalPosition", 1}
	Rotation = VectorProperty{"m_RotationCurves", "m_LocalRotation", 2}
	Scale    = VectorProperty{"m_ScaleCurves", "m_LocalScale", 3}
	Euler    = VectorProperty{"m_EulerCurves", "localEulerAnglesRaw", 4}
)

var compressedRotation = VectorProperty{List: "m_CompressedRotationCurves", Attribute: Rotation.Attribute}

// CurveLists are all the lists of a clip that hold curves.
var CurveLists = []string{Position.List, Euler.List, Rotation.List, compressedRotation.List, Scale.List, FloatCurves, PPtrCurves, EditorCurves, EulerEditorCurves}

// Binding is the property that a curve drives.
type Binding struct {
	Path      string // of the object, from the Animator's own, which is ""
	ClassID   int
	Script    yaml.Ref
	Attribute string
}

// BindingOf reads an item of FloatCurves, PPtrCurves or the Editor's lists.
func BindingOf(item yaml.Node) Binding {
	return Binding{item.Get("path").Text(), int(item.Get("classID").Int()), item.Get("script").Ref(), item.Get("attribute").Text()}
}

// Curve is what a clip does to one property.
type Curve struct {
	Binding
	List string    // that holds it
	Node yaml.Node // its item there
}

// Clip is an AnimationClip.
type Clip struct {
	*scene.Element
	Curves []Curve // those that are played, not the Editor's copies
	Events []yaml.Node
}

// ClipOf returns nil for an asset that is not one clip.
func ClipOf(asset *scene.Asset) *Clip {
	e := only(asset, ClassClip)
	if e == nil || len(asset.Others) > 1 {
		return nil
	}
	c := &Clip{Element: e}
	for _, p := range []VectorProperty{Position, Euler, Rotation, compressedRotation, Scale} {
		for item := range e.Doc.Body.Get(p.List).Children() {
			c.Curves = append(c.Curves, Curve{Binding{Path: item.Get("path", "m_Path").Text(), ClassID: scene.ClassTransform, Attribute: p.Attribute}, p.List, item})
		}
	}
	for _, list := range []string{FloatCurves, PPtrCurves} {
		for item := range e.Doc.Body.Get(list).Children() {
			c.Curves = append(c.Curves, Curve{BindingOf(item), list, item})
		}
	}
	for item := range e.Doc.Body.Get("m_Events").Children() {
		c.Events = append(c.Events, item)
	}
	return c
}

// IsLegacy is true of a clip for the Animation component, which an Animator can't play.
func (c *Clip) IsLegacy() bool { return isOn(c.Doc.Body.Get("m_Legacy")) }

// FrameRate is in frames a second.
func (c *Clip) FrameRate() float32 { return floatAt(c.Doc.Body.Get("m_SampleRate")) }

// StopTime works out where the clip ends. The last key of a sprite curve lasts for a frame, and an empty clip for a second.
func (c *Clip) StopTime() (end float32) {
	if len(c.Curves)+len(c.Events) == 0 {
		return 1
	}
	for _, curve := range c.Curves {
		if keys := curve.Keys(); keys.Len() > 0 {
			last := TimeOf(keys.At(keys.Len() - 1))
			if curve.List == PPtrCurves && c.FrameRate() > 0 {
				last += 1 / c.FrameRate()
			}
			end = max(end, last)
		}
	}
	for _, event := range c.Events {
		end = max(end, TimeOf(event))
	}
	return end
}

// Summary gives its length, frame rate and looping.
func (c *Clip) Summary() string {
	const wrapLoop, wrapPingPong = 2, 4
	body := c.Doc.Body
	settings := body.Get(Settings)
	loops := isOn(settings.Get("m_LoopTime"))
	if wrap := body.Get("m_WrapMode").Int(); c.IsLegacy() {
		loops = wrap == wrapLoop || wrap == wrapPingPong
	}
	length := floatAt(settings.Get("m_StopTime")) - floatAt(settings.Get("m_StartTime"))
	words := phrases{fmt.Sprintf("%s s at %s fps", Number(length), Number(c.FrameRate()))}
	words.add(loops, "loops")
	words.add(!loops, "plays once")
	words.add(c.IsLegacy(), "legacy")
	return words.String()
}

// Keys is the list of its keys, which a compressed curve lacks.
func (c Curve) Keys() yaml.Node {
	if c.List == PPtrCurves {
		return c.Node.Get("curve")
	}
	return c.Node.Get("curve").Get("m_Curve")
}

// IsWeighted reports whether one of its keys has tangents of a length of their own.
func (c Curve) IsWeighted() bool {
	for key := range c.Keys().Children() {
		if isOn(key.Get("weightedMode")) {
			return true
		}
	}
	return false
}

// TimeOf returns that of a key or an event, in seconds.
func TimeOf(item yaml.Node) float32 { return floatAt(item.Get("time")) }

// Component names the class or script that has the property.
func (b Binding) Component(snapshot *model.Snapshot, asset *scene.Asset) string {
	if b.Script.IsNull() {
		if class := snapshot.Types().Class(b.ClassID); class != nil {
			return class.Name
		}
		return fmt.Sprint("class ", b.ClassID)
	}
	if script := snapshot.Types().Script(b.Script); script != nil {
		return script.Name
	}
	name := asset.Describe(b.Script)
	return strings.TrimSuffix(name[strings.LastIndex(name, "/")+1:], ".cs")
}

// DescribeKeys words the keys as set_curve takes them, "[0, 0], [1, 360]". Of more than most it gives the first and the last.
func (c *Clip) DescribeKeys(snapshot *model.Snapshot, curve Curve, most int) string {
	keys, describe := curve.Keys(), c.spriteNamer(snapshot)
	count, i := keys.Len(), 0
	var words []string
	for key := range keys.Children() {
		if i++; count > most && i == most {
			words = append(words, fmt.Sprintf("… %d more", count-most))
		}
		if count <= most || i < most || i == count {
			words = append(words, "["+key.Get("time").Text()+", "+describeKey(key.Get("value"), describe)+"]")
		}
	}
	if !keys.Exists() {
		return "compressed"
	}
	return cmp.Or(strings.Join(words, ", "), "no keys")
}

// spriteNamer is Describe with the names of a sheet's sprites. It gives the path only where the sheet changes.
func (c *Clip) spriteNamer(snapshot *model.Snapshot) func(yaml.Ref) string {
	var last string
	var sheet inspector.Texture
	return func(ref yaml.Ref) string {
		path, _ := snapshot.PathOf(ref.GUID)
		prefix := ""
		if path != last {
			last, prefix, sheet = path, path+" > ", inspector.TextureAt(snapshot, path)
		}
		if sprite, found := sheet.SpriteAt(ref.ID); found {
			return prefix + sprite.Name
		}
		return c.Asset().Describe(ref)
	}
}

func describeKey(value yaml.Node, describe func(yaml.Ref) string) string {
	switch {
	case value.IsRef():
		return describe(value.Ref())
	case value.Kind() != yaml.Mapping:
		return value.Text()
	}
	var axes []string
	for axis := range value.Children() {
		axes = append(axes, axis.Text())
	}
	return "[" + strings.Join(axes, ", ") + "]"
}

// DescribeEvent words a call with those of its arguments that are set: `Step("left") at 0.5 s`.
func (c *Clip) DescribeEvent(event yaml.Node) string {
	data, object := event.Get("data").Text(), event.Get("objectReferenceParameter").Ref()
	var arguments phrases
	arguments.add(data != "", fmt.Sprintf("%q", data))
	arguments.add(floatAt(event.Get("floatParameter")) != 0, "float "+event.Get("floatParameter").Text())
	arguments.add(isOn(event.Get("intParameter")), "int "+event.Get("intParameter").Text())
	arguments.add(!object.IsNull(), c.Asset().Describe(object))
	return fmt.Sprintf("%s(%s) at %s s", event.Get("functionName").Text(), arguments.String(), event.Get("time").Text())
}
