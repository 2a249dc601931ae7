package compile

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
)

// plan returns the assemblies of the last build, each with the scripts that it has now.
func plan(snapshot *project.Snapshot, last build, report *Report) (map[string]*assembly, error) {
	assemblies := map[string]*assembly{}
	formerOwner := map[string]string{}
	for _, name := range last.assemblies() {
		r, err := readResponse(last, name)
		if err != nil {
			return nil, fmt.Errorf("the last build is incomplete: %w; %s", err, askTheEditor)
		}
		a := &assembly{name: name, last: last, response: r}
		for _, source := range r.sources {
			if isOwn(snapshot, source) {
				formerOwner[source] = name
			} else {
				a.packaged = append(a.packaged, source)
			}
		}
		assemblies[name] = a
	}
	if len(assemblies) == 0 {
		return nil, errNoBuild
	}

	owners := asmdef.NewOwners(snapshot, snapshot.OwnEntries())
	if err := owners.Load(); err != nil {
		return nil, err
	}
	doubted := map[string]bool{}
	for _, script := range asmdef.Files(snapshot.OwnEntries(), ".cs") {
		source := snapshot.Abs(script)
		owner, owned := owners.Of(script)
		switch a, former := assemblies[owner.Name], formerOwner[source]; {
		case former != "" && (!owned || former != owner.Name):
			return nil, fmt.Errorf("%s has left the assembly %s, so an .asmdef or .asmref was added, moved or deleted; %s", script, former, askTheEditor)
		case !owned:
		case a != nil:
			a.own = append(a.own, source)
		case !doubted[owner.Name] && (!owner.Conditional() || modified(source).After(last.ended)):
			doubted[owner.Name] = true
			report.doubt(fmt.Errorf("%s is in %s, which the last build didn't have: it is new, or for another platform; %s", script, owner.Name, askTheEditor))
		}
	}
	return assemblies, nil
}

// isOwn reports whether a script lies where the user edits, whether or not it is still there.
func isOwn(snapshot *project.Snapshot, source string) bool {
	if rel, inside := snapshot.Project.Rel(source); inside && strings.HasPrefix(rel, "Library/") {
		return false
	}
	rel, _ := snapshot.Rel(source)
	return strings.HasPrefix(rel, "Assets/") || strings.HasPrefix(rel, "Packages/")
}
