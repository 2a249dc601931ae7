package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// lostGUID is one that an asset had, and none has now. Unlike check, the guard is sure of that on a fresh clone too.
type lostGUID struct{ guid, path string }

func lostGUIDs(d *delta, now *project.Snapshot) (lost []lostGUID) {
	seen := set{}
	for _, name := range d.paths {
		if guid, had := d.before.GUIDOf(project.AssetOf(name)); had && !seen[guid] && !resolves(now, guid) {
			seen.add(guid)
			lost = append(lost, lostGUID{guid, project.AssetOf(name)})
		}
	}
	return lost
}

var ruleByExtension = map[string]check.Rule{".cs": check.MissingScript, ".prefab": check.MissingPrefab}

func (l lostGUID) breakage(now *view) string {
	users := now.usage.users[l.guid]
	if len(users) == 0 || resolves(now.snapshot, l.guid) {
		return ""
	}
	fault := "is gone; restore it with its .meta file (GUID %s), or remove its uses"
	if now.snapshot.Exists(l.path) {
		fault = "no longer has the GUID %s; put that back in its .meta file"
	}
	rule := cmp.Or(ruleByExtension[project.Ext(l.path)], check.MissingReference)
	return fmt.Sprintf("%s: %s %s. Used by %s", rule, l.path, fmt.Sprintf(fault, l.guid), prose.Few(users.sorted(), maxNames))
}

// novelGUID was perhaps made up. Check can say so only where every package is on disk.
type novelGUID string

func (n novelGUID) breakage(now *view) string {
	ref := yaml.Ref{ID: scene.ScriptID, GUID: string(n)}
	users := now.usage.users[ref.GUID]
	isUnitys := ref.IsBuiltin() || scene.KnownScript(ref) != "" || strings.Trim(ref.GUID, "0") == ""
	if len(users) == 0 || isUnitys || resolves(now.snapshot, ref.GUID) {
		return ""
	}
	return fmt.Sprintf("%s: no asset on disk has the GUID %s; unless it is a package's, take the right one from the asset's .meta file. Used by %s",
		check.UnknownGUID, ref.GUID, prose.Few(users.sorted(), maxNames))
}

func suspectGUIDs(d *delta, now *view) (suspects []suspect) {
	for _, lost := range d.lost {
		suspects = append(suspects, lost)
	}
	if len(now.snapshot.MissingPackages()) > 0 && !now.snapshot.HasEncodedGUIDs() {
		for _, guid := range d.novel {
			suspects = append(suspects, novelGUID(guid))
		}
	}
	return suspects
}

// explains reports whether a new finding needs no line of its own: it is one of the many
// uses of a lost GUID, or a new file whose .meta file Unity has yet to make.
func (d *delta) explains(f check.Finding) bool {
	switch f.Rule {
	case check.MissingMeta:
		return !d.before.Exists(f.File)
	case check.MissingScript, check.MissingPrefab, check.MissingReference:
		return slices.ContainsFunc(d.lost, func(l lostGUID) bool {
			return strings.Contains(f.Message, l.guid) || strings.Contains(f.Message, l.path+" is gone")
		})
	}
	return false
}

func resolves(snapshot *project.Snapshot, guid string) bool {
	_, found := snapshot.PathOf(guid)
	return found
}
