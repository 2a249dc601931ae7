package nearest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxListed = 20

// Suggest words what to send in place of want, as the end of an error: `; did you mean "m_Mass"?`.
// Where no name is like want it lists the first of those that there are, and where there are none it is empty.
func Suggest(want string, have []string) string {
	if names := Names(want, have); len(names) > 0 {
		return Offer(names)
	}
	return list("; use one of ", have)
}

// Offer words names that are already chosen, as Suggest does.
func Offer(names []string) string {
	switch len(names) {
	case 0:
		return ""
	case 1:
		return list("; did you mean ", names) + "?"
	}
	return list("; did you mean one of ", names) + "?"
}

func list(lead string, names []string) string {
	var quoted []string
	for i, name := range names {
		if len(quoted) == maxListed {
			return fmt.Sprintf("%s%s and %d more", lead, strings.Join(quoted, ", "), len(names)-i)
		}
		if name = strconv.Quote(name); !slices.Contains(quoted, name) {
			quoted = append(quoted, name)
		}
	}
	if len(quoted) == 0 {
		return ""
	}
	return lead + strings.Join(quoted, ", ")
}
