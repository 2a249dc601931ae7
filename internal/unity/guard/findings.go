package guard

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// findings is what a check of the whole project would find, by whose fault it is.
type findings struct {
	accepted, blamed []check.Finding
}

// update checks again what a change can have affected, and returns what is new. That counts as accepted until it is blamed.
func (f *findings) update(ctx context.Context, s *state, d *delta) ([]check.Finding, error) {
	scope := map[string]bool{}
	if !d.everything {
		scope = affected(s, d)
		byName, err := check.Affected(ctx, s.snapshot, d.before, d.paths)
		if err != nil {
			return nil, err
		}
		for _, name := range byName {
			scope[project.AssetOf(name)] = true
		}
	}
	for _, finding := range f.blamed {
		scope[project.AssetOf(finding.File)] = true
	}
	inScope := func(finding check.Finding) bool { return d.everything || scope[project.AssetOf(finding.File)] }

	var now []check.Finding
	var err error
	if d.everything {
		now, err = check.Files(ctx, s.snapshot)
	} else if paths := worthChecking(s.snapshot, scope); len(paths) > 0 {
		now, err = check.Files(ctx, s.snapshot, paths...)
	}
	if err != nil {
		return nil, err
	}
	now = slices.DeleteFunc(now, func(finding check.Finding) bool { return finding.Severity == check.Info || !inScope(finding) })

	accepted := slices.DeleteFunc(slices.Clone(f.accepted), func(finding check.Finding) bool { return !inScope(finding) })
	unaccepted := check.Subtract(now, accepted)
	fresh := check.Subtract(unaccepted, f.blamed)
	f.blamed = check.Subtract(unaccepted, fresh)
	f.accepted = append(slices.DeleteFunc(f.accepted, inScope), check.Subtract(now, f.blamed)...)
	return fresh, nil
}

func (f *findings) blame(fresh []check.Finding) {
	if len(fresh) > 0 {
		f.accepted, f.blamed = check.Subtract(f.accepted, fresh), append(f.blamed, fresh...)
	}
}

func (f *findings) forgive() { f.accepted, f.blamed = append(f.accepted, f.blamed...), nil }

// affected returns the changed assets, those that share a GUID with one, and those that use what came or went.
func affected(s *state, d *delta) map[string]bool {
	scope, touched := map[string]bool{}, map[string]bool{}
	altered := s.index.MayHaveLostObjects(d.oldIndex)
	for _, name := range d.paths {
		name = project.AssetOf(name)
		scope[name] = true
		was, _ := d.before.GUIDOf(name)
		is, _ := s.snapshot.GUIDOf(name)
		if was == is {
			continue
		}
		for _, guid := range []string{was, is} {
			touched[guid] = true
			_, had := d.before.PathOf(guid)
			if _, has := s.snapshot.PathOf(guid); had != has {
				altered = append(altered, guid)
			}
		}
	}
	for _, name := range s.index.Reach(altered, project.Prefab) {
		scope[project.AssetOf(name)] = true
	}
	for _, entry := range s.snapshot.OwnEntries() {
		if entry.GUID != "" && touched[entry.GUID] {
			scope[entry.Path] = true
		}
	}
	return scope
}

// worthChecking leaves out the folders that can have no finding of their own, since to check one is to read the whole project.
func worthChecking(snapshot *model.Snapshot, scope map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(scope)), func(name string) bool {
		entry, _ := snapshot.Entry(name)
		owner, _ := snapshot.PathOf(entry.GUID)
		return entry.IsDir && owner == name
	})
}

// describeLosses leaves the place out: the messages name their files.
func describeLosses(losses []check.Finding) (lines Breakages) {
	for _, f := range losses {
		lines = append(lines, fmt.Sprintf("%s: %s", f.Rule, f.Message))
	}
	return lines
}

// describeFindings names few findings of each file, which leaves room for the other files.
func describeFindings(found []check.Finding) (lines Breakages) {
	const mostPerFile = 3
	counts := map[string]int{}
	for _, f := range found {
		switch counts[f.File]++; {
		case counts[f.File] <= mostPerFile:
			lines = append(lines, f.Brief())
		case counts[f.File] == mostPerFile+1:
			lines = append(lines, f.File+" has more; a check of it lists them")
		}
	}
	return lines
}
