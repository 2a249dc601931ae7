package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

var lostAssets = &Analyzer{
	Name: "lost assets",
	Doc:  "a GUID that files still use, and that an asset had and none has now",
	Run: func(p *Pass) {
		var lost []lostGUID
		for _, entry := range p.Before.OwnEntries() {
			if entry.GUID == "" {
				continue
			}
			if _, found := p.Now.PathOf(entry.GUID); !found {
				lost = append(lost, lostGUID{entry.GUID, entry.Path})
			}
		}
		slices.SortFunc(lost, func(a, b lostGUID) int { return strings.Compare(a.path, b.path) })
		for _, l := range lost {
			if owner, _ := p.Before.PathOf(l.guid); owner == l.path { // of several that shared it, one is enough
				p.reportLoss(l)
			}
		}
	},
}

type lostGUID struct{ guid, path string }

func (l lostGUID) judge(p *Pass) (Finding, bool) {
	users := p.index(p.Now).Users(l.guid)
	if _, found := p.Now.PathOf(l.guid); found || len(users) == 0 {
		return Finding{}, false
	}
	fault := "is gone; restore it with its .meta file (GUID %s), or remove its uses"
	if p.Now.Exists(l.path) {
		fault = "no longer has the GUID %s; put that back in its .meta file"
	}
	f := Finding{Rule: MissingReference, Severity: Error, File: l.path, subject: l.guid, users: users,
		Message: fmt.Sprintf("%s %s. Used by %s", l.path, fmt.Sprintf(fault, l.guid), prose.Few(users, maxNames))}
	switch project.KindOf(l.path) {
	case project.Script:
		f.Rule = MissingScript
	case project.Prefab:
		f.Rule = MissingPrefab
	}
	return f, true
}

// WithoutUsesOf drops the findings of Files that one of Losses sums up: the many uses of a lost GUID or method.
func WithoutUsesOf(losses, findings []Finding) []Finding {
	lost := map[string]bool{}
	for _, f := range losses {
		if l, ok := f.loss.(lostGUID); ok {
			lost[l.guid] = true
		}
	}
	return slices.DeleteFunc(withoutLostCalls(losses, findings), func(f Finding) bool { return lost[f.missingGUID()] })
}

// newGUIDs is for a fresh clone. With every package on disk, such a GUID is known to be missing.
var newGUIDs = &Analyzer{
	Name: "new GUIDs",
	Doc:  "a GUID that files now use, and that nothing had or mentioned before",
	Run: func(p *Pass) {
		if len(p.Now.MissingPackages()) > 0 && !p.Now.HasEncodedGUIDs() {
			for _, guid := range p.index(p.Now).NewlyReferred(p.index(p.Before)) {
				p.reportLoss(newGUID(guid))
			}
		}
	},
}

// newGUID was perhaps made up.
type newGUID string

func (n newGUID) judge(p *Pass) (Finding, bool) {
	ref := yaml.Ref{ID: scene.ScriptID, GUID: string(n)}
	users := p.index(p.Now).Users(ref.GUID)
	isUnitys := ref.IsBuiltin() || scene.KnownScript(ref) != "" || strings.Trim(ref.GUID, "0") == ""
	if _, found := p.Now.PathOf(ref.GUID); found || isUnitys || len(users) == 0 {
		return Finding{}, false
	}
	return Finding{Rule: UnknownGUID, Severity: Warning, File: users[0], subject: ref.GUID, users: users, Message: fmt.Sprintf(
		"no asset on disk has the GUID %s; unless it is a package's, take the right one from the asset's .meta file. Used by %s",
		ref.GUID, prose.Few(users, maxNames))}, true
}
