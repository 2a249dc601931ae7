package doctor

import (
	"errors"
	"strings"
)

// checkSetup has a line for what is loaded of each kind, and one for each thing that is ignored, unless the check of the settings told of it.
func checkSetup(o Options, settings Check) (checks []Check) {
	found, err := o.Survey(o.Root)
	if err != nil {
		return []Check{failed("permissions", Fail, err, "correct that")}
	}
	for _, item := range found.Grouped() {
		switch {
		case item.Ignored == "":
			checks = append(checks, Check{"loaded", OK, item.Kind + ": " + item.Name, ""})
		case strings.HasPrefix(item.String(), settings.Detail):
		case item.Urgent:
			checks = append(checks, failed("ignored", Warn, errors.New(item.String()), "correct or remove it"))
		default:
			checks = append(checks, Check{"ignored", Info, item.String(), ""})
		}
	}
	return checks
}
