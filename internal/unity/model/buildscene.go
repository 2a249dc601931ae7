package model

import (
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
		for _, path := range scenePath().FindAllString(string(data), -1) {
			scenes = append(scenes, BuildScene{Path: path, Enabled: true})
		}
	}
	for i := range scenes {
		if path, ok := s.PathOf(scenes[i].GUID); ok && project.IsScene(path) {
			scenes[i].Scene = path
		} else if found := s.AssetsNamed(PathRef{Lookup: ByAssetPath, Text: scenes[i].Path}); len(found) > 0 {
			scenes[i].Scene = found[0]
		}
	}
	return scenes
}
