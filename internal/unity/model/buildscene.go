package model

import (
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// BuildScene is an item of the build's list of scenes.
type BuildScene struct {
	Path, GUID string // as listed; before Unity 2017 there is no GUID
	Enabled    bool
	Line       int
	Scene      string // the one that has the GUID, or failing that the path; empty if there is none
}

var scenePath = lazyRegexp(`(?:Assets|Packages)/[^\x00]+\.unity`)

// BuildScenes returns the build's list. Of binary settings it knows only the paths, and takes each as enabled.
func (s *Snapshot) BuildScenes() []BuildScene { return s.buildScenes() }

// Builds reports whether a scene is on the build's list, and enabled.
func (s *Snapshot) Builds(scene string) bool {
	return slices.ContainsFunc(s.BuildScenes(), func(b BuildScene) bool { return b.Enabled && b.Scene == scene })
}

func (s *Snapshot) readBuildScenes() (scenes []BuildScene) {
	if file, err := s.Parse(project.BuildSettings); err == nil && len(file.Docs) > 0 {
		for item := range file.Docs[0].Body.Get("m_Scenes").Children() {
			scenes = append(scenes, BuildScene{Path: item.Get("path").Text(), GUID: strings.ToLower(item.Get("guid").Raw()),
				Enabled: item.Get("enabled").Raw() != "0", Line: item.Line()})
		}
	} else if data, _ := s.ReadFile(project.BuildSettings); yaml.Sniff(data) == yaml.Binary {
		for _, listed := range scenePath().FindAllString(string(data), -1) {
			scenes = append(scenes, BuildScene{Path: listed, Enabled: true})
		}
	}
	for i := range scenes {
		if owner, ok := s.PathOf(scenes[i].GUID); ok && project.IsScene(owner) {
			scenes[i].Scene = owner
		} else if found := s.AssetsNamed(PathRef{Lookup: ByAssetPath, Text: scenes[i].Path}); len(found) > 0 {
			scenes[i].Scene = found[0]
		}
	}
	return scenes
}

// BuildsAny reports whether the build's list has an enabled scene that exists.
func (s *Snapshot) BuildsAny() bool {
	return slices.ContainsFunc(s.BuildScenes(), func(b BuildScene) bool { return b.Enabled && b.Scene != "" })
}

// ShipsApart reports whether a scene is built although the build's list lacks it: in a bundle, by Addressables or by a build profile.
func (s *Snapshot) ShipsApart(scene string) bool {
	for asset := scene; strings.Contains(asset, "/"); asset = path.Dir(asset) {
		if meta, _ := s.ReadFile(asset + project.MetaExt); NamesBundle(meta) {
			return true
		}
	}
	for _, assets := range s.resolver.own.addresses() {
		if slices.Contains(assets, scene) {
			return true
		}
	}
	guid, hasGUID := s.GUIDOf(scene)
	return hasGUID && slices.ContainsFunc(s.FilesBelow("Assets/Settings/Build Profiles"), func(profile string) bool {
		data, _ := s.ReadFile(profile)
		return containsAny(data, guid)
	})
}

// NamesBundle reports whether the text of a .meta file puts its asset or folder into an asset bundle.
func NamesBundle(meta []byte) bool {
	for name := range linesAfter(meta, "assetBundleName:") {
		return strings.Trim(string(name), `'"`) != ""
	}
	return false
}
