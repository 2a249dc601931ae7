package find

import (
	"cmp"
	"slices"
	"strings"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/shader"
	"cc4u/internal/unity/yaml"
)

// addressableKey is where Addressables' AssetReference has its GUID.
const addressableKey = "m_AssetGUID"

// isReference is true of a [SerializeReference] field and of an AssetReference too.
func isReference(p inspector.Property) bool {
	return p.Kind == scene.Reference || p.Is(schema.Object) || importer.IsNone(p.Value) || p.Get(addressableKey) != nil || p.ManagedID() != ""
}

func guidOf(v *scene.Value) string { return cmp.Or(v.Ref.GUID, v.Get(addressableKey).String()) }

// isNone takes a reference. One that a field of another type has left behind loads as None.
func isNone(p inspector.Property) bool {
	if id := p.ManagedID(); id != "" {
		return scene.ClassOf(p.Whole().Registry().Entry(id)).Name == ""
	}
	return p.Ref.IsNull() && guidOf(p.Value) == ""
}

func (s *Search) isMissing(p inspector.Property) verdict {
	return s.judgeTarget(p.Element.Asset(), yaml.Ref{ID: p.Ref.ID, GUID: guidOf(p.Value), Type: p.Ref.Type})
}

// judgeTarget says whether what a reference points to is gone. That is unknown if it may be in a package that is not on disk.
func (s *Search) judgeTarget(from *scene.Asset, ref yaml.Ref) verdict {
	switch {
	case ref.IsLocal():
		target := from.Element(ref.ID)
		return verdictOf(target == nil && from.Document(ref.ID) == nil || target != nil && isLeftOver(target))
	case ref.GUID == "", ref.IsBuiltin():
		return no
	}
	path, known := s.snapshot.PathOf(ref.GUID)
	switch {
	case known:
		return verdictOf(ref.ID != 0 && ref.ID != scene.PrefabID && project.KindOf(path).ExposesDocuments() && s.lacks(path, ref.ID))
	case scene.KnownScript(ref) != "":
		return no
	case s.orphans()[ref.GUID] || s.whyGUIDsIncomplete() == "":
		return yes
	}
	return unknown
}

// isLeftOver is true of a stripped document's element that its prefab no longer has.
func isLeftOver(e *scene.Element) bool {
	return e.Doc == nil && e.Owner != nil && e.Owner.Doc != nil
}

// lacks reports whether an asset is sure to have no object with that fileID.
func (s *Search) lacks(path string, id int64) bool {
	type target struct {
		path string
		id   int64
	}
	if known, ok := s.lacking.Load(target{path, id}); ok {
		return known.(bool)
	}
	lacks := false
	if file, err := s.reader.Open(path); err == nil && !strings.Contains(project.Text(file.Data), " &"+formatID(id)) {
		asset, err := file.Asset()
		lacks = err == nil && asset.Element(id) == nil && !slices.ContainsFunc(slices.Collect(asset.Objects()), func(o *scene.Object) bool { return o.Doc == nil })
	}
	s.lacking.Store(target{path, id}, lacks)
	return lacks
}

// shaderName is what the Inspector calls a shader, or "" if that can't be read.
func (s *Search) shaderName(ref yaml.Ref) string {
	if known, ok := s.shaderNames.Load(ref); ok {
		return known.(string)
	}
	name := ""
	if found := shader.At(s.snapshot, ref); found != nil {
		name = found.Name
	} else if builtin, ok := schema.BuiltinAt(ref); ok {
		name = strings.TrimSuffix(builtin.Name, " shader")
	}
	s.shaderNames.Store(ref, name)
	return name
}

// missingReferences finds those whose asset or object is gone, a script and a prefab included.
func (s *Search) missingReferences(p *part) (best verdict, values Values) {
	best = no
	isGone := func(ref yaml.Ref) bool {
		v := s.judgeTarget(p.Asset(), ref)
		best = max(best, min(v, unknown))
		return v == yes
	}
	if p.IsObject() && p.Doc == nil && p.Owner.Prefab != nil && p.Owner.Prefab.Problem == scene.ProblemUnknown {
		if guid := p.Owner.Prefab.GUID; isGone(yaml.Ref{GUID: guid}) {
			values = append(values, Value{sourcePrefabKey, missingText(guid)})
		}
	}
	if p.mayRefer(func(ref yaml.Ref) bool { return s.judgeTarget(p.Asset(), ref) != no }) {
		eachValue(p.properties(), func(v *scene.Value) bool {
			return isGone(yaml.Ref{ID: v.Ref.ID, GUID: guidOf(v), Type: v.Ref.Type})
		}, func(found inspector.Property) {
			values = append(values, Value{nameOf(found), missingText(cmp.Or(guidOf(found.Value), "#"+formatID(found.Ref.ID)))})
		})
	}
	return max(best, verdictOf(len(values) > 0)), values
}

const sourcePrefabKey = "m_SourcePrefab"

func missingText(what string) string { return "Missing " + what }

// mayRefer spares converting most documents, among them a clip's megabytes of curves.
func (p *part) mayRefer(isSuspect func(yaml.Ref) bool) bool {
	switch {
	case p.IsObject() || p.IsTransform():
		return false
	case p.Doc == nil || p.Class == scene.ClassMonoBehaviour && strings.Contains(p.Doc.Text(), addressableKey):
		return true
	}
	for e := p.Element; e != nil; e = e.Source {
		if slices.ContainsFunc(e.Overrides, func(o scene.Override) bool { return !o.Ref.IsNull() || strings.HasSuffix(o.Property, addressableKey) }) {
			return true
		}
	}
	for node, ref := range p.Doc.Body.Refs() {
		if ref.IsLocal() && node.Key() != "m_GameObject" || !ref.IsLocal() && isSuspect(ref) {
			return true
		}
	}
	return false
}

// nullReferences finds the missing references, and those that are None where someone is expected to assign one:
// in the project's own scripts, and as a listener's target. Unity's own classes are full of optional ones,
// which count only if the query names the class.
func (s *Search) nullReferences(p *part) (verdict, Values) {
	best, values := s.missingReferences(p)
	isNamed := slices.ContainsFunc(s.terms, func(t *term) bool { return t.class != nil && !t.class.isGeneral() && t.holds(p) })
	script, _ := s.snapshot.PathOf(p.Script().GUID)
	entry, _ := s.snapshot.Entry(script)
	mayLack := p.Class == scene.ClassMonoBehaviour && (entry.Own || p.Doc == nil || p.Script().IsNull() || strings.Contains(p.Doc.Text(), "m_Calls:"))
	if !mayLack && !isNamed || p.IsObject() {
		return best, values
	}
	mayBeNone := func(v *scene.Value) bool {
		return v.Kind == scene.Reference && v.Ref.IsNull() || v.Kind == scene.Text && v.Text == "" ||
			len(v.Children) == 1 && (v.Get("rid") != nil || v.Get("id") != nil) || v.Get(addressableKey) != nil || importer.IsNone(v)
	}
	eachValue(p.properties(), mayBeNone, func(found inspector.Property) {
		if isReference(found) && isNone(found) && s.isExpected(found, isNamed, script) {
			values = append(values, Value{nameOf(found), "None"})
		}
	})
	return max(best, verdictOf(len(values) > 0)), values
}

func (s *Search) isExpected(p inspector.Property, isNamed bool, script string) bool {
	switch {
	case strings.Contains(p.Path, "m_PersistentCalls."):
		call := scene.Listener{Call: p.Parent.Parent.Value}
		return p.Key == "m_Target" || call.Mode() == scene.ObjectMode
	case p.Path == "m_Script": // the Editor's own settings have none
		return p.Element.Owner != nil
	case isNamed:
		return true
	}
	for p.Parent.Parent != nil {
		p = *p.Parent
	}
	if p.Field != nil {
		script = p.Field.File
	}
	entry, _ := s.snapshot.Entry(script)
	return entry.Own && project.IsScript(script)
}

// referenceTerm takes an asset, a folder for all in it, a GUID, or one of Unity's built-in resources.
func (s *Search) referenceTerm(typed string) (*term, error) {
	guids := map[model.GUID]bool{}
	path, err := s.snapshot.LocateScope(s.options.Dir, typed)
	builtin, isBuiltin := schema.BuiltinNamed(typed)
	switch isBuiltin = isBuiltin && err != nil; {
	case yaml.IsGUID(typed):
		guids[model.ParseGUID(typed)] = true
	case isBuiltin:
	case err != nil:
		return nil, err
	default:
		asset, _ := s.snapshot.Entry(project.AssetOf(path))
		for _, e := range append(s.snapshot.Below(project.AssetOf(path)).OwnEntries(), asset) {
			if e.GUID != "" {
				guids[model.ParseGUID(e.GUID)] = true
			}
		}
	}
	isTarget := func(v *scene.Value) bool {
		if isBuiltin {
			return v.Ref.IsBuiltin() && v.Ref.ID == builtin.Ref.ID
		}
		return v.Key != addressableKey && guids[model.ParseGUID(cmp.Or(guidOf(v), v.Text))]
	}
	t := &term{level: ofContent, test: func(p *part) (verdict, Values) {
		var values Values
		for e := p.Element; e != nil && e.Instance != nil && e.Instance.Root.Element == e; e = e.Source { // a variant is of its base too
			if guids[model.ParseGUID(e.Instance.GUID)] {
				values = values.with(Values{{sourcePrefabKey, cmp.Or(e.Instance.Path, e.Instance.GUID)}})
			}
		}
		if !p.IsObject() && !p.IsTransform() {
			eachValue(p.properties(), isTarget, func(found inspector.Property) { values = append(values, valueOf(found)) })
		}
		return verdictOf(len(values) > 0), values
	}}
	t.marker = func(f *scannedFile) bool {
		return f.Mentions(model.Target{GUIDs: func(g model.GUID) bool { return guids[g] }})
	}
	if isBuiltin {
		t.marker = textMarker(formatID(builtin.Ref.ID))
	}
	return t, nil
}
