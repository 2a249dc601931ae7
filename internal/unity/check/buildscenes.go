package check

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

var buildScenes = &Analyzer{
	Name: "build",
	Doc:  "a scene of the build that is gone, or whose path and GUID disagree",
	Run: func(p *Pass) {
		if !p.scope.has(project.BuildSettings) {
			return
		}
		for _, b := range p.Now.BuildScenes() {
			if f, faulty := p.judgeBuildScene(b); faulty {
				if f.File, f.Line, f.subject = project.BuildSettings, b.Line, strings.Clone(b.Path); !b.Enabled {
					f.Severity = Warning
				}
				p.Report(f)
			}
		}
	},
	Affects: func(_ *Pass, changed []string) []string {
		if slices.ContainsFunc(changed, func(file string) bool { return project.IsScene(project.AssetOf(file)) }) {
			return []string{project.BuildSettings}
		}
		return nil
	},
}

// judgeBuildScene has an error only where no scene, or two, can be meant. The Editor mends the rest when it saves the list.
func (p *Pass) judgeBuildScene(b model.BuildScene) (Finding, bool) {
	mismatch := func(severity Severity, format string, args ...any) (Finding, bool) {
		return Finding{Rule: SceneMismatch, Severity: severity, Message: fmt.Sprintf(format, args...)}, true
	}
	owner, hasOwner := p.Now.PathOf(b.GUID)
	guid, _ := p.Now.GUIDOf(b.Scene)
	switch atPath := p.Now.AssetsNamed(model.PathRef{Lookup: model.ByAssetPath, Text: b.Path}); {
	case b.Path == "", b.Scene == "" && p.incompleteReason() != "" && strings.HasPrefix(b.Path, "Packages/"):
	case b.Scene == "":
		return Finding{Rule: MissingBuildScene, Severity: Error, Message: fmt.Sprintf("the build's scene %s is gone; restore it, or take it off the list", b.Path)}, true
	case len(atPath) == 0:
		return mismatch(Warning, "the build lists %s, but the scene of that GUID is now %s; write that path", b.Path, b.Scene)
	case strings.Trim(b.GUID, "0") == "" || guid == "" || slices.ContainsFunc(atPath, func(scene string) bool { g, _ := p.Now.GUIDOf(scene); return g == b.GUID }):
	case hasOwner:
		return mismatch(Error, "the build lists the path %s with the GUID of %s; correct whichever is not meant", b.Path, owner)
	default:
		return mismatch(Warning, "the build lists %s with a GUID that no asset has; write the scene's own, %s", b.Path, guid)
	}
	return Finding{}, false
}
