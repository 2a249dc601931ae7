package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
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

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`)

// Text lists the findings that fit into about limit bytes, and then counts them all.
func Text(findings []Finding, limit int) (text string, omitted int) {
	var list strings.Builder
	for _, f := range findings {
		// The lines on what could not be checked are never cut: without them the rest would mislead.
		if line := f.String() + "\n"; f.Severity == Info || list.Len()+len(line) <= limit {
			list.WriteString(line)
		} else {
			omitted++
		}
	}
	return list.String() + summary(findings), omitted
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
	return fmt.Sprintf("%s and %s: %s.", counted(Count(findings, Error), "error"), counted(Count(findings, Warning), "warning"), strings.Join(parts, ", "))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
