package edit

import (
	"math"
	"strconv"

	"cc4u/internal/unity/inspector"
)

// watchCurve refuses keys out of order, which Unity's evaluation never expects.
func (a *assignment) watchCurve(to inspector.Property) {
	if !to.IsEngine("AnimationCurve") {
		return
	}
	a.followUps = append(a.followUps, func() error {
		keys, last := to.Get("m_Curve"), math.Inf(-1)
		for i := 0; keys != nil && i < len(keys.Children); i++ {
			time, _ := strconv.ParseFloat(keys.Children[i].Get("time").String(), 64)
			if time < last {
				return to.Refusal("takes its keys in the order of their time")
			}
			last = time
		}
		return nil
	})
}
