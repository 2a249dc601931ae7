package edit

import (
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/schema"
)

const (
	modulePrefix = "com.unity.modules."
	uguiPackage  = "com.unity.ugui"
)

// modules are the built-in packages that a project can turn off, with their components or those components' base classes.
var modules = [...]struct{ name, classes string }{
	{"ai", "NavMeshAgent NavMeshObstacle OffMeshLink"},
	{"animation", "Animator Animation AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint ScaleConstraint"},
	{"audio", "AudioSource AudioListener AudioReverbZone AudioChorusFilter AudioDistortionFilter AudioEchoFilter AudioHighPassFilter AudioLowPassFilter AudioReverbFilter"},
	{"cloth", "Cloth"},
	{"director", "PlayableDirector"},
	{"particlesystem", "ParticleSystem ParticleSystemForceField"},
	{"physics", "Rigidbody Collider Joint ConstantForce ArticulationBody"},
	{"physics2d", "Rigidbody2D Collider2D Joint2D Effector2D ConstantForce2D"},
	{"terrain", "Terrain"},
	{"terrainphysics", "TerrainCollider"},
	{"tilemap", "Tilemap TilemapRenderer TilemapCollider2D"},
	{"ui", "Canvas CanvasGroup CanvasRenderer"},
	{"vehicles", "WheelCollider"},
	{"video", "VideoPlayer"},
	{"wind", "WindZone"},
}

// packagesOf returns the packages of which a project needs one to have a class of Unity's. There are none for the core's.
func packagesOf(t *schema.Type) []string {
	for class := range t.Lineage() {
		if class.File != "" {
			return nil
		}
		if class.Assembly == "UnityEngine.UI" {
			return []string{uguiPackage, "com.unity.textmeshpro"}
		}
		for _, module := range modules {
			switch {
			case !slices.Contains(strings.Fields(module.classes), class.Name):
			case module.name == "ui":
				return []string{modulePrefix + module.name, uguiPackage}
			default:
				return []string{modulePrefix + module.name}
			}
		}
	}
	return nil
}

// warnOfAbsentPackages names the new components that Unity would drop, because the project has their package turned off.
// A manifest that lists no module is from before they could be.
func (b *batch) warnOfAbsentPackages() {
	known := b.snapshot.Project.PackageNames()
	if !slices.ContainsFunc(known, func(name string) bool { return strings.HasPrefix(name, modulePrefix) }) {
		return
	}
	for _, path := range slices.Sorted(maps.Keys(b.editors)) {
		for _, id := range b.editors[path].addresses.placed {
			e := b.editors[path].asset.Element(id)
			if e == nil || e.IsObject() {
				continue
			}
			packages := packagesOf(b.snapshot.TypeOf(e))
			if packages != nil && !slices.ContainsFunc(packages, func(name string) bool { return slices.Contains(known, name) }) {
				b.warn("%s needs the package %s; unless another brings it in, add it to Packages/manifest.json", e.Type, packages[0])
				known = append(known, packages[0])
			}
		}
	}
}
