package merge

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/revision"
)

// extensions are those of the files that Unity saves as text assets, in its own letter case, which git's patterns need.
var extensions = strings.Fields(`.unity .prefab .asset .meta .mat .anim .controller .overrideController .mask .physicMaterial .physicsMaterial2D
	.playable .signal .mixer .preset .lighting .spriteatlas .spriteatlasv2 .terrainlayer .renderTexture .guiskin .fontsettings .flare .brush
	.giparams .shadervariants .scenetemplate .vfx`)

func isMergeable(path string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.EqualFold(extension, project.Ext(path)) })
}

// Install makes a program the merge driver of the repository that holds dir, and returns the file that says for what.
func Install(ctx context.Context, dir, program string) (attributes string, err error) {
	// The path is absolute, since a graphical git client often has another PATH. Git expands % before the shell reads the line.
	quoted := "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(program)) + "'"
	driver := revision.MergeDriver{Name: "cc4u", Description: "Unity assets, by object and property", Command: quoted + " merge --path=%P %O %A %B"}
	for _, extension := range extensions {
		driver.Patterns = append(driver.Patterns, "*"+extension)
	}
	return driver.Install(ctx, dir)
}
