package show

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
)

// match is a property that was asked for.
type match struct {
	inspector.Property
	name  string // the path as typed if that has the real names, and otherwise with those
	saved bool
}

func propertyAt(snapshot *model.Snapshot, e *scene.Element, typed string) (m match, err error) {
	if project.IsMeta(e.Asset().Path) {
		return settingAt(importer.SettingsOf(snapshot, e.Asset()), "", typed)
	}
	m.Property, m.saved, err = inspector.Of(snapshot, e, e.Properties()).Find(typed)
	m.name = m.Path
	if strings.HasPrefix(m.Path, "m_SavedProperties.") && !strings.Contains(typed, "SavedProperties") { // a material's goes by its name
		m.name = shaderPath(m.Property)
	}
	if slices.Equal(scene.ParsePath(m.name), scene.ParsePath(typed)) {
		m.name = typed
	}
	return m, err
}

func shaderPath(p inspector.Property) string {
	if p.Parent.Parent != nil {
		return shaderPath(*p.Parent) + strings.TrimPrefix(p.Path, p.Parent.Path)
	}
	for _, shaded := range p.Parent.ShaderProperties() {
		if shaded.Value == p.Value {
			return shaded.Name
		}
	}
	return p.Path
}

// inspectProperty shows Property on each picked element that has it. A loose spelling counts only where no exact one does.
func (v *view) inspectProperty(picked, all []*scene.Element) error {
	var exact, loose []match
	var closest error // of an element that has at least the first part of the path
	for _, e := range picked {
		m, err := propertyAt(v.snapshot, e, v.Property)
		missing, isMissing := errors.AsType[*scene.NoPropertyError](err)
		switch {
		case err == nil && m.name == v.Property:
			exact = append(exact, m)
		case err == nil:
			loose = append(loose, m)
		case !isMissing || missing.In != e.Type:
			closest = cmp.Or(closest, err)
		}
	}
	if len(exact) == 0 {
		exact = loose
	}
	for _, m := range exact {
		v.add(0, v.heading(m.Element))
		if !m.saved {
			v.hasUnsaved, m.name = true, m.name+unsavedMark
		}
		v.property(m.name, m.Property, true)
	}
	if len(exact) > 0 {
		return nil
	}
	return cmp.Or(closest, v.noProperty(v.Property, picked, all))
}

func (v *view) noProperty(typed string, picked, all []*scene.Element) error {
	namesOf := func(e *scene.Element) []string { return inspector.Of(v.snapshot, e, e.Properties()).Names() }
	offer := scene.OfferProperties(typed, all, namesOf)
	switch {
	case offer != "":
	case len(picked) == 1:
		offer = nearest.Suggest(typed, namesOf(picked[0]))
	default:
		offer = "; leave it out to see those that there are"
	}
	return fmt.Errorf("there is no property %q%s", typed, offer)
}
