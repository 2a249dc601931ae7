package edit

import (
	"strconv"
	"strings"
)

// version is a Unity release as one number: 2022.2 is 202202, and 6000.0 is 600000.
type version int

// newest stands in where a project doesn't say.
const newest version = 600000

func parseVersion(text string) version {
	parts := append(strings.Split(text, "."), "")
	major, _ := strconv.Atoi(parts[0])
	minor, _ := strconv.Atoi(parts[1])
	return version(major*100 + minor)
}
