package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

var buildScenes = &Analyzer{
	Name: "build",
	Doc:  "a scene of the build that is gone",
	Run: func(p *Pass) {
		p.EachAsset(func(a *Asset) {
			for i := range a.Docs {
				if a.Docs[i].Type() == "EditorBuildSettings" {
					checkBuildScenes(p, a.Name, a.Docs[i].Body)
				}
			}
		})
	},
}

// checkBuildScenes finds a scene as Unity does: by its GUID, or failing that its path.
func checkBuildScenes(p *Pass, file string, settings yaml.Node) {
	for item := range settings.Get("m_Scenes").Children() {
		name := item.Get("path").Text()
		_, known := p.Now.PathOf(item.Get("guid").Raw())
		if known || name == "" || p.incompleteReason() != "" && strings.HasPrefix(name, "Packages/") || existsInAnyCase(p.Now, name) {
			continue
		}
		f := Finding{Rule: MissingBuildScene, Severity: Error, File: file, Line: item.Line(), subject: strings.Clone(name),
			Message: fmt.Sprintf("the build's scene %s is gone; restore it, or take it off the list", name)}
		if item.Get("enabled").Raw() == "0" {
			f.Severity = Warning
		}
		p.Report(f)
	}
}

func existsInAnyCase(snapshot *model.Snapshot, name string) bool {
	return snapshot.Exists(name) || slices.ContainsFunc(snapshot.OwnEntries(), func(e project.Entry) bool { return strings.EqualFold(e.Path, name) })
}
