package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/shader"
	"cc4u/internal/unity/yaml"
)

// materialChange is an assignment to a material, whose shader says what the names mean.
type materialChange struct {
	*assignment
	*shader.Material
	changed  []string // the shader's properties
	keywords []inspector.Input

	hasNewShader bool
	carried      []string // the new one's properties that took the old one's values
}

// setMaterial takes values whose keys are loosely typed paths. A shader among them comes first, and keywords last.
func (ed *editor) setMaterial(e *scene.Element, values ...inspector.Input) error {
	var c materialChange
	err := ed.change(e, false, func(properties *scene.Value) (string, error) {
		c.assignment, c.Material = ed.assignmentTo(e, properties), shader.MaterialOf(ed.snapshot, properties)
		defer c.MarkOverrides(properties.Clone())
		return "", c.setAll(values)
	})
	if err != nil {
		return err
	}
	if c.hasNewShader && project.KindOf(ed.path) == project.Material {
		ed.insertAssetVersion(c.Shader)
	}
	ed.shaderInputs[e.ID] = slices.Concat(ed.shaderInputs[e.ID], c.carried, c.changed)
	return nil
}

func (c *materialChange) setAll(values []inspector.Input) error {
	if i := slices.IndexFunc(values, func(in inspector.Input) bool { return isCalled(in.Key, "shader") }); i >= 0 {
		if err := c.setShader(values[i]); err != nil {
			return err
		}
		values = slices.Delete(values, i, i+1)
	}
	for _, in := range values {
		if err := c.set(in); err != nil {
			return err
		}
	}
	if err := c.finish(); err != nil {
		return err
	}
	c.derive()
	for _, in := range c.keywords {
		if err := c.setKeyword(in); err != nil {
			return err
		}
	}
	return nil
}

// derive sets what follows from the changed properties, but for the numbers that the operation has given itself.
func (c *materialChange) derive() {
	given := map[*scene.Value]string{}
	var names []string
	for v, extent := range c.given {
		if extent == assigned && v.Kind == scene.Text {
			given[v], names = v.Text, append(names, v.Key)
		}
	}
	c.Validate(c.snapshot, c.changed)
	for v, text := range given {
		v.Text = text
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		c.warnIfDerived(name)
	}
}

func (c *materialChange) warnIfDerived(name string) {
	if c.WouldUndo(c.snapshot, name) {
		c.warn("the Inspector derives %s from the material's other values, and will switch it back; set those instead", name)
	}
}

func isCalled(typed string, names ...string) bool { return len(nearest.Same(typed, names)) > 0 }

func (c *materialChange) set(in inspector.Input) error {
	steps := scene.ParsePath(in.Key)
	key := steps[0].Key
	switch {
	case c.Shader.Property(key) == nil && isCalled(key, "keywords", "keyword"):
		return c.noteKeywords(steps[1:], in)
	case c.Shader.Property(key) == nil && c.Shader != nil && slices.Contains(c.Shader.Keywords, in.Key):
		return c.noteKeywords(steps, in)
	case c.Shader != nil && c.Fields.Get(key) == nil && !strings.HasPrefix(key, "m_") || c.Shader.Property(key) != nil:
		if p, rest := c.propertyMeant(steps, in); p != nil {
			return c.setProperty(p, rest, in)
		}
	}
	path, err := c.assignPath(steps, in)
	if missing, ok := errors.AsType[*scene.NoPropertyError](err); ok && missing.Key == key {
		return c.errNoProperty(missing)
	}
	c.warnOfSaved(path)
	return err
}

func (c *materialChange) errNoProperty(missing *scene.NoPropertyError) error {
	if c.Shader == nil {
		return fmt.Errorf("%w\nIts shader can't be read, so only what the file has can be set", missing)
	}
	missing.In, missing.Names = "a material of "+c.Shader.Name, slices.Concat(c.Shader.Names(), missing.Names, []string{"keywords"})
	return missing
}

// warnOfSaved is for a path that was taken as the file has it, and not as the shader does.
func (c *materialChange) warnOfSaved(path string) {
	for _, saved := range c.Fields.ShaderProperties() {
		switch {
		case path != saved.Path && !strings.HasPrefix(path, saved.Path+"."):
		case c.IsLeftOver(saved):
			c.warn("%s is left from an earlier shader, and %s doesn't draw it%s", saved.Name, c.Shader.Name, nearest.Offer(nearest.Names(saved.Name, c.Shader.Names())))
		case c.Shader != nil && c.Shader.IsGraph && c.Shader.Property(saved.Name) == nil:
			c.warn("%s is no input of the graph %s: it is left from an earlier shader, or the Inspector derives other values from it", saved.Name, c.Shader.Name)
		}
	}
}

// propertyMeant returns the shader's property that a path starts with, and the steps inside it.
func (c *materialChange) propertyMeant(steps []scene.Step, in inspector.Input) (*shader.Property, []scene.Step) {
	typed, rest := steps[0].Key, steps[1:]
	fits := c.Shader.Meant(typed)
	if len(fits) == 0 && isCalled(typed, "tiling", "offset") {
		return c.Shader.MainTexture(), steps
	}
	if len(fits) == 0 {
		return nil, nil
	}
	wantsTexture := in.Kind == inspector.Null || isExplicitReference(in) || in.Kind == inspector.String && strings.ContainsAny(in.Text, `/\$`)
	p := fits[max(0, slices.IndexFunc(fits, func(p *shader.Property) bool { return p.Kind == shader.Texture == wantsTexture }))]
	if strings.HasPrefix(typed, "_") && !isCalled(typed, p.Name) {
		c.warn("%s doesn't draw %s, so it was taken as %s", c.Shader.Name, typed, p.Name)
	}
	return p, rest
}

// savedParts are the names that a file has for the parts of a vector, which it saves as a colour, and of a texture.
var savedParts = map[shader.Kind]map[string]string{
	shader.Vector:  {"x": "r", "y": "g", "z": "b", "w": "a"},
	shader.Texture: {"tiling": "m_Scale"},
}

func (c *materialChange) setProperty(p *shader.Property, inside []scene.Step, in inspector.Input) error {
	if c.Save(p) == nil {
		return fmt.Errorf("the file is in too old a format to take %s; save it once in the Editor", p.Name)
	}
	respell := func(key *string) {
		if saved, ok := savedParts[p.Kind][strings.ToLower(*key)]; ok {
			*key = saved
		}
	}
	if len(inside) > 0 {
		respell(&inside[0].Key)
	} else {
		for i := range in.Children {
			respell(&in.Children[i].Key)
		}
	}
	if names, values := c.Shader.Choices(p); len(names) > 0 && in.Kind == inspector.String && !inspector.IsNumber(in.Text) {
		fits := nearest.Same(in.Text, names)
		if len(fits) != 1 {
			return fmt.Errorf("%s takes one of %s, not %s", p.Name, strings.Join(names, ", "), in)
		}
		in.Kind, in.Text = inspector.Number, strconv.FormatFloat(values[slices.Index(names, fits[0])], 'f', -1, 32)
	}
	c.changed = append(c.changed, p.Name)
	_, err := c.assignPath(append(scene.ParsePath(c.Saved(p).Path), inside...), in)
	return err
}

func (c *materialChange) setShader(in inspector.Input) error {
	field, err := c.follow(scene.ParsePath("m_Shader"))
	if err != nil {
		return err
	}
	old := field.Ref
	var next *shader.Shader
	if in.Kind == inspector.String && in.Text != "None" && in.Text != "" && in.Text != c.asset.Describe(old) {
		next, field.Ref, err = c.findShader(in.Text)
	} else if err = c.assign(field, in); err == nil {
		next = shader.At(c.snapshot, field.Ref)
	}
	switch {
	case err != nil || field.Ref == old:
		return err
	case c.IsVariant():
		return errors.New("a variant has its parent's shader; change that of the parent")
	}
	c.hasNewShader, c.carried = true, c.Assign(c.snapshot, next)
	return nil
}

// noteKeywords takes {"_EMISSION": true}, one keyword as the path's last step, or a list of all that are to be on.
func (c *materialChange) noteKeywords(named []scene.Step, in inspector.Input) error {
	switch {
	case len(named) == 1:
		c.keywords = append(c.keywords, in.As(named[0].Key))
	case len(named) == 0 && in.Kind == inspector.Object:
		c.keywords = append(c.keywords, in.Children...)
	case len(named) == 0 && in.Kind == inspector.List:
		for _, keyword := range c.Keywords() {
			if !slices.ContainsFunc(in.Children, func(item inspector.Input) bool { return item.Text == keyword }) {
				c.keywords = append(c.keywords, inspector.Input{Key: keyword, Kind: inspector.Boolean, Text: "false"})
			}
		}
		for _, item := range in.Children {
			c.keywords = append(c.keywords, inspector.Input{Key: item.Text, Kind: inspector.Boolean, Text: "true"})
		}
	default:
		return errors.New(`"keywords" takes {"_EMISSION": true}, or a list of all that are to be on`)
	}
	return nil
}

func (c *materialChange) setKeyword(in inspector.Input) error {
	keyword, on := in.Key, in.Digits() == "1"
	isOther := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	switch {
	case keyword == "" || strings.ContainsFunc(keyword, isOther):
		return fmt.Errorf("%.40q is no keyword, as _EMISSION is", keyword)
	case !on && in.Digits() != "0":
		return fmt.Errorf("the keyword %s takes true or false, not %s", keyword, in)
	case on && !c.Shader.MayHaveKeyword(keyword):
		c.warn("%s declares no keyword %s, unless in a file that it includes%s", c.Shader.Name, keyword, nearest.Offer(nearest.Names(keyword, c.Shader.Keywords)))
	}
	if c.SetKeyword(keyword, on); keyword == shader.Emission {
		c.TickEmission(on)
	}
	c.warnIfDerived(keyword)
	return nil
}

// nameShaders gives the name of a shader whose package is not on disk, of which a change has only the GUID.
func nameShaders(snapshot *model.Snapshot, changes []diff.Change) {
	named := func(description string) string {
		if guid, ok := strings.CutPrefix(description, "unresolved "); ok {
			if s := shader.At(snapshot, yaml.Ref{ID: project.Shader.MainID, GUID: guid}); s != nil {
				return s.Name
			}
		}
		return description
	}
	for i, c := range changes {
		if c.Property == "m_Shader" {
			changes[i].Old, changes[i].New = named(c.Old), named(c.New)
		}
	}
}

// adviseOnMaterials waits for the last operation, since a later one may supply what a property needs.
func (ed *editor) adviseOnMaterials() {
	for _, id := range slices.Sorted(maps.Keys(ed.shaderInputs)) {
		e := ed.asset.Element(id)
		if e == nil {
			continue
		}
		m := shader.MaterialOf(ed.snapshot, e.Properties())
		for _, name := range ed.shaderInputs[id] {
			if advice := m.Advice(ed.snapshot, name); advice != "" {
				ed.warn("%s: %s", ed.path, advice)
			}
		}
	}
}
