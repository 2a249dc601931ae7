package project

import "fmt"

// WhyGUIDsIncomplete says why GUIDs that no asset has need not be missing. It is "" if they are.
func (s *Snapshot) WhyGUIDsIncomplete() string {
	switch missing := len(s.MissingPackages()); {
	case s.HasEncodedGUIDs():
		return "the .meta files have Tuanjie's encoded GUIDs, which can't be matched with references"
	case missing > 0:
		return fmt.Sprintf("they may be in packages that are not on disk (%d); open the project in Unity once to fetch those", missing)
	case len(s.Problems()) > 0:
		return "part of the project can't be read"
	}
	return ""
}
