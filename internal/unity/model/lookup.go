package model

import (
	"path"
	"slices"
	"strings"

	"cc4u/internal/filename"
	"cc4u/internal/unity/project"
)

// lookUp follows Unity's rule for each kind of name. The result is in no order.
func (t *nameTables) lookUp(r PathRef) []string {
	switch r.Lookup {
	case ByInclude:
		return t.included(r)
	case ByShaderName:
		return t.shadersNamed(r)
	case ByResourcePath:
		return ofClass(r.Class, t.resources().matching(filename.Fold(r.Text), r.Prefix))
	case ByResourceFolder:
		name := filename.Fold(strings.TrimSuffix(r.Text, "/"))
		return ofClass(r.Class, append(t.resources().matching(name, r.Prefix), t.resources().matching(name+"/", true)...))
	case ByStyleResource:
		bare := filename.Fold(strings.TrimSuffix(r.Text, path.Ext(r.Text)))
		return slices.Concat(t.resources().matching(bare, r.Prefix), t.at(r.Text), t.at("Assets/Editor Default Resources/"+r.Text))
	case BySceneName:
		return t.scenesNamed(r)
	case ByAssetPath:
		if r.Prefix && path.Ext(r.Text) == "" && t.at(r.Text) == nil { // only its folder is known
			return t.at(path.Dir(r.Text))
		}
		return t.at(r.Text)
	case ByURL:
		if fromProject, ok := strings.CutPrefix(r.Text, "/"); ok {
			return t.at(fromProject)
		}
		return t.at(path.Join(path.Dir(r.File), r.Text))
	case ByAssemblyName:
		return t.assemblies().matching(r.Text, false)
	case ByLibraryName:
		return t.withStem(r.Text, func(file string) bool { return filename.EqualFold(path.Base(file), r.Text) })
	case ByAddress:
		address, _, _ := strings.Cut(r.Text, "[") // a sprite of an atlas
		return append(t.addresses().matching(r.Text, r.Prefix), t.addresses()[address]...)
	case ByTextureName:
		return t.nearModel(r, r.Text, project.Texture)
	case ByMaterialName:
		return t.nearModel(r, r.Text+".mat", project.Material)
	}
	return nil
}

// at returns the file or folder at a path, in any letter case.
func (t *nameTables) at(name string) []string {
	name = path.Clean(name)
	if e, ok := t.snapshot.Entry(name); ok {
		return []string{e.Path}
	}
	if strings.HasPrefix(name, "Packages/") { // perhaps through the folder of an embedded package
		name = t.snapshot.UnityPath(name)
	}
	return t.paths().matching(filename.Fold(name), false)
}

func (t *nameTables) withStem(name string, keep func(file string) bool) []string {
	return slices.DeleteFunc(t.stems().matching(filename.Fold(project.Stem(name)), false), func(file string) bool { return !keep(file) })
}

func (t *nameTables) includedFrom(dir, name string) []string {
	if found := t.at(path.Join(dir, name)); found != nil {
		return found
	}
	return t.at(name)
}

// included looks beside the file first, and then beside those that include it.
func (t *nameTables) included(r PathRef) (found []string) {
	found = t.includedFrom(path.Dir(r.File), r.Text)
	if found != nil || IsShaderProgram(r.File) || !slices.ContainsFunc(t.stems()[filename.Fold(project.Stem(r.Text))], IsPathSource) {
		return found
	}
	for chain, i := []string{r.File}, 0; i < len(chain); i++ {
		for _, includer := range t.includers()[chain[i]] {
			if !slices.Contains(chain, includer) {
				chain, found = append(chain, includer), append(found, t.at(path.Join(path.Dir(includer), r.Text))...)
			}
		}
	}
	return found
}

// shadersNamed reads a graph only if its file's name fits: they are large.
func (t *nameTables) shadersNamed(r PathRef) []string {
	found := t.shaders().matching(r.Text, r.Prefix)
	for _, graph := range t.graphs() {
		if !r.Prefix && project.Stem(graph) != path.Base(r.Text) {
			continue
		}
		data, _ := t.snapshot.ReadFile(graph)
		if name := graphName(graph, data); name == r.Text || r.Prefix && strings.HasPrefix(name, r.Text) {
			found = append(found, graph)
		}
	}
	return found
}

// scenesNamed prefers the build's scenes, which are those that a player can load.
func (t *nameTables) scenesNamed(r PathRef) (found []string) {
	name := strings.TrimSuffix(filename.Fold(r.Text), ".unity")
	for _, scene := range t.scenes() {
		bare := filename.Fold(strings.TrimSuffix(scene, path.Ext(scene)))
		startsSo := strings.HasPrefix(path.Base(bare), name) || strings.Contains(name, "/") && strings.Contains("/"+bare, "/"+name)
		if project.EndsWith(bare, name) || r.Prefix && startsSo {
			found = append(found, scene)
		}
	}
	if built := slices.DeleteFunc(slices.Clone(found), func(scene string) bool { return !t.snapshot.Builds(scene) }); len(built) > 0 {
		return built
	}
	return found
}

// nearModel returns the files of a name and kind that are near a model, or else all. A texture may have another format than the model says.
func (t *nameTables) nearModel(r PathRef, name string, kind project.AssetKind) []string {
	found := t.withStem(name, func(file string) bool { return project.KindOf(file) == kind })
	if near := slices.DeleteFunc(slices.Clone(found), func(file string) bool { return !mayFindByName(r.File, file) }); len(near) > 0 {
		return near
	}
	return found
}

// mainClasses gives the class of the kind of asset that has objects of a type, for the kinds that hold no others.
var mainClasses = map[string]string{
	"Texture": "Texture2D", "Texture2D": "Texture2D", "Sprite": "Texture2D", "GameObject": "Prefab",
	"Material": "Material", "AudioClip": "AudioClip", "TextAsset": "TextAsset", "Shader": "Shader",
}

// ofClass drops the files that can't have an object of a class.
func ofClass(class string, files []string) []string {
	wanted := mainClasses[class]
	return slices.DeleteFunc(files, func(file string) bool {
		has := project.KindOf(file).Class
		return wanted != "" && has != wanted && (mainClasses[has] != "" || has == project.Prefab.Class)
	})
}
