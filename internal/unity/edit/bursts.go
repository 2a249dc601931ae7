package edit

import (
	"strconv"

	"cc4u/internal/unity/scene"
)

// countBursts keeps a particle system's count in step with its list of bursts, since Unity emits only as many as that says.
// The properties may be any element's.
func countBursts(before, after *scene.Value) {
	old, emission := before.Get("EmissionModule").Get("m_Bursts"), after.Get("EmissionModule")
	if bursts := emission.Get("m_Bursts"); old != nil && bursts != nil && len(old.Children) != len(bursts.Children) {
		put(emission, "m_BurstCount", text("", strconv.Itoa(len(bursts.Children))))
	}
}
