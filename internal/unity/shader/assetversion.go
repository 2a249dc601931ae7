package shader

import (
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// assetVersions count the upgrades of materials that each pipeline has, the newest release first.
var assetVersions = []struct {
	pipeline model.Pipeline
	since    project.Release
	version  int
}{
	{model.URP, 600004, 10}, {model.URP, urp16, 9}, {model.URP, urp14, 7}, {model.URP, urp12, 5}, {model.URP, 202002, 4}, {model.URP, 201903, 2},
	{model.HDRP, 600000, 13}, {model.HDRP, 202102, 12}, {model.HDRP, 202002, 11},
}

// AssetVersion returns the script and the number of the hidden object that a pipeline keeps beside a material.
// Without it the pipeline could take the material for an old one, and upgrade its values. The number is 0 if none is needed.
func (s *Shader) AssetVersion(snapshot *model.Snapshot) (script yaml.Ref, version int) {
	for _, known := range assetVersions {
		if known.pipeline == s.Pipeline && known.since <= releaseOf(snapshot) && (s.IsGraph || s.Editor != "") {
			return importedRef(pipelines[s.Pipeline].versionScript, project.Script.MainID), known.version
		}
	}
	return yaml.Ref{}, 0
}
