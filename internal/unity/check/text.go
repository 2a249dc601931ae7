package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/yaml"
)

// String is the finding on one line, as compilers write theirs.
func (f Finding) String() string {
	place := ""
	switch {
	case f.Line > 0:
		place = fmt.Sprintf("%s:%d: ", f.File, f.Line)
	case f.File != "":
		place = f.File + ": "
	}
	return oneLine.Replace(fmt.Sprintf("%s%s: %s [%s]", place, f.Severity, f.Message, f.Rule))
}

// Brief is the finding as the result of a change tells it.
func (f Finding) Brief() string {
	if f.Line > 0 {
		return fmt.Sprintf("%s: %s:%d: %s", f.Rule, f.File, f.Line, f.Message)
	}
	return fmt.Sprintf("%s: %s: %s", f.Rule, f.File, f.Message)
}

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`)

// Text lists the findings that fit into about limit bytes, and then counts them all.
// Of the many references to one missing asset it lists a few, so that they don't bury the rest. Each advice is given once.
func Text(findings []Finding, limit int) (text string, omitted int) {
	const mostAlike = 5
	total, seen := map[string]int{}, map[string]int{}
	for _, f := range findings {
		total[f.missingGUID()]++
	}
	var list strings.Builder
	given := map[advice]bool{}
	for _, f := range findings {
		fact, remedy := f.split()
		if given[remedy] {
			f.Message = fact
		}
		line, stands, guid := f.String()+"\n", 1, f.missingGUID()
		seen[guid]++
		switch rest := total[guid] - mostAlike; {
		case guid == "" || rest <= 0 || seen[guid] < mostAlike:
		case seen[guid] == mostAlike:
			line, stands = line+fmt.Sprintf("  and %d more that refer to the GUID %s\n", rest, guid), 1+rest
		default:
			continue
		}
		// The lines on what could not be checked are never cut: without them the rest would mislead.
		if f.Severity == Info || list.Len()+len(line) <= limit {
			list.WriteString(line)
			given[remedy] = true
		} else {
			omitted += stands
		}
	}
	return list.String() + summary(findings), omitted
}

// advice is what a message says after its last semicolon: how to mend the fault.
type advice struct {
	rule Rule
	text string
}

func (f Finding) split() (fact string, remedy advice) {
	at := strings.LastIndex(f.Message, "; ")
	if at < 0 {
		return f.Message, advice{}
	}
	return f.Message[:at], advice{f.Rule, f.Message[at:]}
}

func (f Finding) missingGUID() string {
	if f.Rule == DuplicateGUID || f.Rule == DuplicateKey || !yaml.IsGUID(f.subject) {
		return ""
	}
	return f.subject
}

func summary(findings []Finding) string {
	byRule := map[Rule]int{}
	for _, f := range findings {
		if f.Severity != Info {
			byRule[f.Rule]++
		}
	}
	if len(byRule) == 0 {
		return "No errors or warnings."
	}
	var parts []string
	for _, rule := range slices.SortedFunc(maps.Keys(byRule), func(a, b Rule) int { return cmp.Or(byRule[b]-byRule[a], cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprintf("%d %s", byRule[rule], rule))
	}
	return fmt.Sprintf("%s and %s: %s.", prose.Count(Count(findings, Error), "error"), prose.Count(Count(findings, Warning), "warning"), strings.Join(parts, ", "))
}
