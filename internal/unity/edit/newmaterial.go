package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/shader"
	"cc4u/internal/unity/yaml"
)

func (ed *editor) newMaterial(op Op) error {
	body := ed.newObject(scene.ClassMaterial)
	m := &shader.Material{Fields: body}
	var err error
	switch parent := cmp.Or(op.From, op.Prefab); {
	case parent != "" && op.Shader != "":
		err = errors.New(`a variant has its parent's shader; leave out the "shader"`)
	case parent != "":
		err = ed.inherit(m, parent)
	default:
		var s *shader.Shader
		if s, body.Get("m_Shader").Ref, err = ed.findShader(cmp.Or(op.Shader, shaderIn(op))); err == nil {
			m.Assign(ed.snapshot, s)
		}
	}
	if err != nil {
		return err
	}
	// The diff starts from the shader's defaults with no shader, and so names it and only what was set.
	blank := body.Clone()
	blank.Get("m_Shader").Ref, body.Get("m_Name").Text = yaml.Ref{}, project.Stem(ed.path)
	ed.insertMain(scene.ClassMaterial, blank)
	ed.insertAssetVersion(m.Shader)
	if ed.before, err = ed.draft.Render(); err != nil {
		return err
	}
	ed.commit(ed.draft.Merge(ed.draft.Asset().Element(project.Material.MainID).Doc.Body, body)...)
	return ed.setFields(project.Material.MainID, op)
}

// shaderIn returns the shader that an operation names among its values, or "".
func shaderIn(op Op) string {
	in, _ := inspector.ParseJSON(op.Value) // setFields reports a bad value
	for _, member := range in.Children {
		if isCalled(member.Key, "shader") {
			return member.Text
		}
	}
	return ""
}

// findShader returns only the reference for a file that is there and can't be read.
func (ed *editor) findShader(typed string) (*shader.Shader, yaml.Ref, error) {
	s, err := shader.Find(ed.ctx, ed.snapshot, typed)
	if err != nil {
		path, _ := splitAsset(typed)
		ref, exists := shader.RefTo(ed.snapshot, path)
		if !exists || !shader.IsFile(path) {
			return nil, yaml.Ref{}, err
		}
		ed.warn("%v; the Editor will add its properties", err)
		return nil, ref, nil
	}
	ed.note(s.PipelineWarning(ed.snapshot))
	if s.Pipeline == model.HDRP {
		ed.warn("HDRP's keywords and stencil values are left to its Inspector; select the material in the Editor once")
	}
	return s, s.Ref, nil
}

// inherit makes a variant, which repeats its parent's settings and keywords but saves none of its properties.
func (ed *editor) inherit(m *shader.Material, typed string) error {
	if m.Fields.Get("m_Parent") == nil {
		return errors.New(`material variants need Unity 2022.1; to make a copy, use {"op": "copy"}`)
	}
	path, err := ed.locate(typed)
	if err != nil {
		return err
	}
	ref, err := ed.resolve(path, nil)
	parent := ed.asset.Resolve(ref)
	if err != nil || parent == nil || parent.Class != scene.ClassMaterial || path == ed.path {
		return fmt.Errorf("%s is no material that can be read, so it can't be the parent", path)
	}
	m.Inherit(shader.MaterialOf(ed.snapshot, parent.Properties()), ref)
	return nil
}

func (ed *editor) insertAssetVersion(s *shader.Shader) {
	if s == nil {
		return
	}
	script, version := s.AssetVersion(ed.snapshot)
	if version == 0 || slices.ContainsFunc(ed.asset.Others, func(e *scene.Element) bool { return e.Script() == script }) {
		return
	}
	const hiddenAndNotEditable, pluginsSince = "11", 202102
	body := ed.newScript(script).body
	body.Get("m_ObjectHideFlags").Text = hiddenAndNotEditable
	body.Children = append(body.Children, text("version", strconv.Itoa(version)))
	if s.Pipeline == model.HDRP && ed.version >= pluginsSince {
		body.Children = append(body.Children, fields("hdPluginSubTargetMaterialVersions", &scene.Value{Key: "m_Keys", Kind: scene.Array}, text("m_Values", "")))
	}
	const least = 1 << 59 // Unity's are random too, and a file is sorted by them
	ed.commit(patch.Insert(nil, ed.draft.Write(scene.ClassMonoBehaviour, least+ed.ids.Int64N(least), body)))
}

// newPhysicsMaterial makes one of either kind, as the file's extension says.
func (ed *editor) newPhysicsMaterial(op Op) error {
	id := project.KindOf(ed.path).MainID
	class := int(id / idsPerClass)
	ed.insertMain(class, ed.newObject(class))
	return ed.setFields(id, op)
}
