// Package brief sums up a Unity project for the agent's first message.
// It runs at every launch, so it reads a few files and never scans the project.
package brief

import (
	"fmt"
	"strings"

	"cc4u/internal/unity/project"
)

// The budgets, in bytes, keep the whole under 1,500, before the files of a small project.
const (
	factBytes     = 60
	packageBytes  = 450
	assemblyBytes = 400
	sceneBytes    = 300
	assetBytes    = 1000
)

// Of describes the project in a few lines. What is missing or can't be read is left out.
func Of(p *project.Project) string {
	packages, _ := p.Packages()
	paths, complete := topFiles(p)
	assemblies := assemblies(paths)
	assemblyLabel := "Assemblies"
	if !complete {
		assemblyLabel += " (top folders only; glob **/*.asmdef for all)"
		if len(assemblies) == 0 {
			assemblies = []string{"none found"}
		}
	}
	var lines []string
	add := func(label string, budget int, items ...string) {
		if text := fit(items, budget); text != "" {
			lines = append(lines, label+": "+text)
		}
	}
	add("Unity version", factBytes, p.Version())
	add("Render pipeline", factBytes, renderPipeline(p, packages))
	add("Input", factBytes, inputSystem(p))
	add("Packages", packageBytes, mainPackages(packages)...)
	add(assemblyLabel, assemblyBytes, assemblies...)
	add("Build scenes", sceneBytes, buildScenes(p)...)
	if complete {
		add("Main files", assetBytes, mainAssets(p, paths)...)
	}
	return strings.Join(lines, "\n")
}

// fit lists the first items on one line, and counts the rest.
func fit(items []string, budget int) string {
	var shown []string
	for i, item := range items {
		if budget -= len(item) + len(", "); budget < 0 {
			shown = append(shown, fmt.Sprintf("(%d more)", len(items)-i))
			break
		}
		shown = append(shown, strings.Join(strings.Fields(item), " "))
	}
	return strings.Join(shown, ", ")
}
