package check

import (
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

var pathRefs = &Analyzer{
	Name: "paths",
	Doc:  "a path or name that leads to no asset, and a scene that is loaded but not built",
	Run: func(p *Pass) {
		report := func(file *model.File) {
			for _, r := range file.PathRefs() {
				if f, faulty := p.judgePathRef(r); faulty {
					p.Report(f)
				}
			}
		}
		// The pass itself comes to a shader only if that is named.
		isLeftOut := func(file string) bool { return model.IsPathSource(file) && !project.IsScript(file) }
		p.EachText(func(file *model.File) {
			if !isLeftOut(file.Path) {
				report(file)
			}
		})
		var sources []string
		for _, e := range p.Now.OwnEntries() {
			if !e.IsDir && isLeftOut(e.Path) && p.scope.has(e.Path) {
				sources = append(sources, e.Path)
			}
		}
		_ = p.Now.EachOf(p.ctx, sources, p.reader.Visiting(report)) // the pass returns the context's error
	},
	Affects: usersOfChangedNames,
}

// usersOfChangedNames returns the files with a reference that may lead nowhere now. A new file breaks none.
func usersOfChangedNames(p *Pass, changed []string) (files []string) {
	takesName := func(file string) bool {
		return !p.Now.Exists(file) || model.DeclaresNames(project.AssetOf(file)) || file == project.BuildSettings
	}
	if !slices.ContainsFunc(changed, takesName) {
		return nil
	}
	refs, _ := p.Now.PathRefs(p.ctx) // Affected returns the context's error
	if !slices.Contains(changed, project.BuildSettings) {
		assets := make([]string, len(changed))
		for i, file := range changed {
			assets[i] = project.AssetOf(file)
		}
		refs = slices.DeleteFunc(refs, model.CannotName(assets))
	}
	for _, r := range refs {
		// One that leads to a changed file may have been mended, which must be known when it breaks again.
		_, faulty := p.judgePathRef(r)
		if faulty || r.Lookup != model.ByFolder && slices.ContainsFunc(p.Now.AssetsNamed(r), func(asset string) bool { return slices.Contains(changed, asset) }) {
			files = append(files, r.File)
		}
	}
	return files
}

func pathFinding(r model.PathRef, rule Rule, fault string) Finding {
	return Finding{Rule: rule, Severity: Warning, File: r.File, Line: r.Line, subject: r.Text, Message: r.String() + ": " + fault}
}

// judgePathRef says what is wrong with a reference, as far as one snapshot tells.
func (p *Pass) judgePathRef(r model.PathRef) (Finding, bool) {
	if r.Incidental || p.Now.FoundByGUID(r) {
		return Finding{}, false
	}
	switch found := p.Now.AssetsNamed(r); {
	case len(found) == 0 && !p.mayBeUnitys(r):
		return p.unresolvedPath(r), true
	case len(found) > 0 && r.LoadsScene() && !p.isBuiltSomehow(found):
		f := pathFinding(r, UnbuiltScene, found[0]+" is not among the build's enabled scenes, so it can't be loaded; add it to the list")
		f.onlyIfNew = !p.Now.BuildsAny() || !r.IsCall() || isExample(r.File)
		return f, true
	}
	return Finding{}, false
}

// isBuiltSomehow is true too of a scene that a bundle, Addressables or a build profile may have.
func (p *Pass) isBuiltSomehow(scenes []string) bool {
	return slices.ContainsFunc(scenes, func(scene string) bool { return p.Now.Builds(scene) || p.Now.ShipsApart(scene) })
}

// isExample is true of the code of samples and tests, whose scenes are put on the build's list only when they are tried.
func isExample(file string) bool {
	return slices.ContainsFunc([]string{"example", "sample", "demo", "test"}, func(word string) bool { return strings.Contains(strings.ToLower(path.Dir(file)), word) })
}

// unresolvedPath words a reference that leads to nothing, and weighs it.
func (p *Pass) unresolvedPath(r model.PathRef) Finding {
	fault, remedy := whatIsMissing(r), p.remedyFor(r)
	f := pathFinding(r, MissingAsset, fault+"; "+remedy)
	mayBeInPackage := p.incompleteReason() != ""
	switch r.Lookup {
	case model.ByInclude:
		f.Rule, f.onlyIfNew = MissingInclude, r.Optional || strings.HasPrefix(r.Text, "Packages/")
		if !f.onlyIfNew && model.IsShaderProgram(r.File) { // a file that nothing includes does no harm
			f.Severity = Error
		}
	case model.ByShaderName:
		f.onlyIfNew = mayBeInPackage || !r.IsCall()
	case model.ByAssemblyName, model.ByLibraryName: // Unity passes over what it can't find, which is how assemblies are made optional
		f.Rule, f.onlyIfNew = MissingAssembly, mayBeInPackage || project.Ext(r.File) == ".asmdef"
	case model.ByAddress, model.ByStyleResource:
		f.onlyIfNew = true
	case model.ByAssetPath: // Editor code often makes the asset that it doesn't find, and some libraries load a saved scene by its name alone
		f.onlyIfNew = r.IsCall() || r.LoadsScene() && p.Now.Meant(r) != ""
	case model.ByURL:
		f.onlyIfNew = r.GUID != "" && mayBeInPackage
	}
	if r.GUID != "" {
		f.subject = r.GUID
	}
	f.onlyIfNew = f.onlyIfNew || r.Prefix || r.Optional
	return f
}

func whatIsMissing(r model.PathRef) string {
	switch r.Lookup {
	case model.ByInclude:
		return "there is no such file beside it, or from the project's folder"
	case model.ByShaderName:
		return "no shader on disk has that name"
	case model.ByResourcePath, model.ByResourceFolder, model.ByStyleResource:
		if r.Class != "" {
			return "no Resources folder has such a " + r.Class
		}
		return "no Resources folder has it"
	case model.BySceneName:
		return "no scene has that name"
	case model.ByAssemblyName:
		return "no assembly definition on disk is that one"
	case model.ByLibraryName:
		return "no library on disk has that name"
	case model.ByAddress:
		return "no Addressables group has that address or label"
	}
	return "there is no such asset"
}

// remedyFor offers the asset that was most likely meant.
func (p *Pass) remedyFor(r model.PathRef) string {
	if meant := p.Now.Meant(r); meant != "" {
		return r.Remedy(meant)
	}
	if p.incompleteReason() != "" && slices.Contains([]model.Lookup{model.ByShaderName, model.ByAssemblyName, model.ByLibraryName}, r.Lookup) {
		return "unless it is a package's, restore it or correct the name"
	}
	return "restore it, or correct the name"
}
