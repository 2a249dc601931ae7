package diff

import (
	"cmp"
	"strings"

	"cc4u/internal/unity/importer"
)

// importerChanges adds the Inspector's words to the changes of a .meta file. An importer that is new to the file
// is followed by how it differs from the defaults.
func importerChanges(c *values, before, after meta) {
	was, oldErr := importer.Of(before.project, before.file)
	now, newErr := importer.Of(after.project, after.file)
	if oldErr != nil || newErr != nil || !now.Saved {
		return
	}
	from, to := importer.SettingsOf(before.project, was.Asset), importer.SettingsOf(after.project, now.Asset)
	if from.Importer() != to.Importer() {
		return
	}
	if !was.Saved {
		c.compare(Change{Property: to.Importer()}, from.Value, to.Value)
	}
	for i := range c.changes {
		change := &c.changes[i]
		if path, isSetting := strings.CutPrefix(change.Property, to.Importer()+"."); isSetting {
			change.Words = importerWords(*change, path, from, to)
		} else if change.Property == to.Importer() && change.Kind == Added {
			change.Words = &Words{change.Property, "", "Unity's defaults"}
		}
	}
}

func importerWords(c Change, path string, before, after importer.Settings) *Words {
	was, now := before.At(path), after.At(path)
	from, isOld := sideInWords(c.Old, was)
	to, isNew := sideInWords(c.New, now)
	var name string
	switch {
	case isNew && c.Kind != Removed:
		name = after.NameOf(now)
	case isOld:
		name = before.NameOf(was)
	}
	if override := after.Overrides(now); c.Kind == Added && override != nil {
		to = describe(after.Element.Asset(), Change{}, override)
	}
	words := Words{after.Importer() + "." + cmp.Or(name, path), from, to}
	if words == (Words{c.Property, c.Old, c.New}) {
		return nil
	}
	return &words
}
