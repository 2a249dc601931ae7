package brief

import (
	"slices"
	"strings"

	"cc4u/internal/unity/project"
)

// The starts of names, after "com.unity.".
var (
	// leading packages decide how code is written, so they come before a long list is cut.
	leading = strings.Fields(`render-pipelines. inputsystem entities netcode addressables cinemachine localization
		test-framework ugui textmeshpro xr. com.cysharp. com.tuyoogame. com.code-philosophy.`)
	// routine ones say nothing about the project's code.
	routine = strings.Fields(`modules. ide. toolchain. sysroot collab-proxy multiplayer.center performance. memoryprofiler`)
)

// mainPackages shortens Unity's names, and gives a version where it is a number and not an address.
func mainPackages(packages []project.Package) []string {
	var first, rest []string
	for _, pkg := range packages {
		name := strings.TrimPrefix(pkg.Name, "com.unity.")
		starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
		text := name
		if !strings.ContainsAny(pkg.Version, ":/") {
			text += " " + pkg.Version
		}
		switch {
		case slices.ContainsFunc(leading, starts):
			first = append(first, text)
		case !slices.ContainsFunc(routine, starts):
			rest = append(rest, text)
		}
	}
	return append(first, rest...)
}
