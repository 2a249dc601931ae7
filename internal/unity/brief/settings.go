package brief

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

const maxSettingsSize = 2 << 20

// settings returns the fields of a file in ProjectSettings. They are absent if it can't be read.
func settings(p *project.Project, name string) (fields yaml.Node) {
	path := filepath.Join(p.Root, "ProjectSettings", name+".asset")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxSettingsSize {
		return fields
	}
	data, _ := os.ReadFile(path)
	if file, err := yaml.Parse(path, string(data)); err == nil && len(file.Docs) > 0 {
		fields = file.Docs[0].Body
	}
	return fields
}

// renderPipeline goes by what is assigned: a pipeline's package can be installed and unused.
func renderPipeline(p *project.Project, packages []project.Package) string {
	graphics := settings(p, "GraphicsSettings")
	if !graphics.Exists() {
		return ""
	}
	if graphics.Get("m_CustomRenderPipeline").Ref().IsNull() && !hasQualityPipeline(p) {
		return "built-in"
	}
	uses := func(pkg, namespace string) bool {
		return strings.Contains(graphics.Get("m_RenderPipelineGlobalSettingsMap", "m_SRPDefaultSettings").Raw(), namespace) ||
			slices.ContainsFunc(packages, func(p project.Package) bool { return p.Name == "com.unity.render-pipelines."+pkg })
	}
	switch urp, hdrp := uses("universal", ".Universal."), uses("high-definition", ".HighDefinition."); {
	case urp && hdrp:
		return "URP or HDRP (both are set up)"
	case urp:
		return "URP"
	case hdrp:
		return "HDRP"
	}
	return "a scriptable one"
}

func hasQualityPipeline(p *project.Project) bool {
	for level := range settings(p, "QualitySettings").Get("m_QualitySettings").Children() {
		if !level.Get("customRenderPipeline").Ref().IsNull() {
			return true
		}
	}
	return false
}

func inputSystem(p *project.Project) string {
	player := settings(p, "ProjectSettings")
	handler := player.Get("activeInputHandler").Text()
	// Before 2020.2 it was two flags.
	enabled, exclusive := player.Get("enableNativePlatformBackendsForNewInputSystem").Text(), player.Get("disableOldInputManagerSupport").Text()
	switch {
	case handler == "1", enabled == "1" && exclusive == "1":
		return "Input System package only (UnityEngine.Input throws)"
	case handler == "2", enabled == "1":
		return "both the Input System package and UnityEngine.Input"
	case handler == "0", enabled == "0":
		return "the old Input Manager (UnityEngine.Input)"
	}
	return ""
}

func buildScenes(p *project.Project) (paths []string) {
	for scene := range settings(p, "EditorBuildSettings").Get("m_Scenes").Children() {
		if path := scene.Get("path").Text(); path != "" && scene.Get("enabled").Text() == "1" {
			paths = append(paths, path)
		}
	}
	return paths
}
