package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

var animatedFields = &Analyzer{
	Name: "curves",
	Doc:  "an animation curve of a field that its script doesn't have",
	Run: func(p *Pass) {
		p.EachAsset(func(a *Asset) {
			for doc := range a.suspects() {
				if doc.Class != scene.ClassAnimationClip {
					continue
				}
				for _, list := range []string{"m_FloatCurves", "m_PPtrCurves"} {
					for curve := range doc.Body.Get(list).Children() {
						checkCurve(a, doc, curve)
					}
				}
			}
		})
	},
	Affects: func(p *Pass, _ []string) (clips []string) {
		for _, c := range p.changedClasses() {
			clips = append(clips, slices.DeleteFunc(p.index(p.Now).Users(c.guid), func(user string) bool {
				return project.Ext(user) != ".anim" && project.Ext(user) != ".playable"
			})...)
		}
		return clips
	},
}

// checkCurve leaves out Timeline's own clips, whose curves name the fields of a behaviour inside their script.
func checkCurve(a *Asset, doc *yaml.Document, curve yaml.Node) {
	ref, attribute := curve.Get("script").Ref(), curve.Get("attribute")
	if ref.IsNull() {
		return
	}
	types, steps := a.pass.Now.Types(), scene.ParsePath(attribute.Text())
	class := types.Script(ref)
	if class == nil || class.File == "" || !class.Extends("UnityEngine.MonoBehaviour") {
		return
	}
	holder, key := firstMissing(class, steps)
	if strings.HasPrefix(key, "typetree_") || strings.HasPrefix(key, "script_") { // a hash, in a clip that was taken from a build
		return
	}
	has := func(derived *schema.Type) bool {
		lacking, _ := firstMissing(derived, steps)
		return lacking == nil
	}
	if holder == nil || slices.ContainsFunc(types.Derived(class), has) {
		return
	}
	f := fault{rule: MissingField, doc: doc, at: attribute, subject: ref.GUID + key}
	if renamed := holder.Loads(key); renamed != nil {
		f.text = fmt.Sprintf("it animates %s.%s, which is now %s, and a curve doesn't follow [FormerlySerializedAs]; rename it in the clip too", holder.Name, key, renamed.Name)
	} else {
		var fields []string
		for _, field := range holder.Fields() {
			fields = append(fields, field.Name)
		}
		f.text = fmt.Sprintf("it animates %s.%s, which %s doesn't serialize; restore the field, or rename or remove the curve%s",
			holder.Name, key, holder.File, offerNear(key, fields))
	}
	a.add(f)
}

// firstMissing returns the first name of a path that a script's class is sure to lack, and that class. It is nil if there is none.
func firstMissing(t *schema.Type, steps []scene.Step) (holder *schema.Type, key string) {
	for _, step := range steps {
		switch field := t.Field(step.Key); {
		case step.Kind == scene.Item:
		case step.Kind != scene.Field || t.File == "" || !t.Complete():
			return nil, ""
		case field == nil:
			return t, step.Key
		default:
			t = itemType(field.Type)
		}
	}
	return nil, ""
}
