package show

import (
	"strings"

	"cc4u/internal/unity/scene"
)

// maxScriptBytes keeps the values from doubling the cost of a look at the hierarchy.
const maxScriptBytes = 3000

// scriptValues lists what each script has saved, a line for each: most questions about a small asset are about those.
// It lists all or none, so that a missing line is never taken for a missing value. Of Unity's own UI it gives the texts and listeners.
func (v *view) scriptValues() {
	var lines []string
	room := min(maxScriptBytes, v.room())
	for o := range v.asset.Objects() {
		for _, c := range o.Components {
			if c.Class != scene.ClassMonoBehaviour || c.Doc == nil {
				continue
			}
			if values := v.savedValues(c); len(values) > 0 {
				lines = append(lines, o.Path()+" ("+c.Label()+") "+strings.Join(values, ", "))
				if room -= len(lines[len(lines)-1]); room < 0 {
					return
				}
			}
		}
	}
	if len(lines) > 0 {
		v.add(0, "Values of scripts, and the UI's texts and listeners:")
	}
	for _, line := range lines {
		v.add(1, line)
	}
}

func (v *view) savedValues(script *scene.Element) (values []string) {
	scratch := view{asset: v.asset}
	isUnitys := scene.KnownScript(script.Script()) != ""
	for _, field := range visible(script.Properties()).Children {
		text, fits := scratch.inline(field, false)
		switch {
		case field.Key == "m_Script", field.Key == "m_Enabled" && field.Text == "1":
			continue
		case isUnitys && !strings.EqualFold(field.Key, "m_Text") && len(field.Listeners()) == 0:
			continue
		case field.Get("m_PersistentCalls") != nil:
			text = v.asset.DescribeListeners(field.Listeners())
		case !fits:
			text = "…"
		}
		values = append(values, field.Key+": "+text)
	}
	return values
}
