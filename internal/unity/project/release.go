package project

import (
	"strconv"
	"strings"
)

// Release is a version of Unity as one number: 2022.2 is 202202, and 6000.0 is 600000.
type Release int

// Release is that of the Editor that last saved the project, or 0.
func (p *Project) Release() Release {
	parts := append(strings.Split(p.Version(), "."), "")
	major, _ := strconv.Atoi(parts[0])
	minor, _ := strconv.Atoi(parts[1])
	return Release(major*100 + minor)
}
