package find

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cc4u/internal/unity/project"
	"cc4u/internal/unity/prose"
)

// Text lists the matches under their files, in about limit bytes. To fit, it first leaves out the instances that only
// repeat their prefab, then matches, and last files. It then sums up all values, and ends with the advice on how to get more.
func (r *Result) Text(limit int, advice string) string {
	files := byFile(r.Matches)
	text := fmt.Sprintf("%s in %s:\n", prose.Count(len(r.Matches), "match"), prose.Count(len(files), "file"))
	if len(files) == 0 {
		text = "Nothing matches " + r.query + "\n"
	}
	list, shown := listFiles(files, math.MaxInt, limit)
	if shown < len(r.Matches) {
		list = r.abridged(limit, advice)
	}
	if text += list; len(r.Notes) > 0 {
		text += "\n" + strings.Join(r.Notes, "\n") + "\n"
	}
	return text
}

func (r *Result) abridged(limit int, advice string) string {
	distinct, summary := withoutRepeats(r.Matches), tally(r.Matches)
	files := byFile(distinct)
	var list string
	var shown int
	for _, perFile := range []int{math.MaxInt, 10, 3, 1} {
		if list, shown = listFiles(files, perFile, limit-len(summary)); !strings.HasSuffix(list, moreFiles) {
			break
		}
	}
	list += "\n" + summary
	if repeats := len(r.Matches) - len(distinct); repeats > 0 {
		list += fmt.Sprintf("Not shown: %d in prefab instances that only repeat the prefab's match. ", repeats)
	}
	if hidden := len(distinct) - shown; hidden > 0 {
		list += fmt.Sprintf("%d more not shown. ", hidden)
	}
	return list + advice + "\n"
}

func byFile(matches []Match) (files [][]Match) {
	for len(matches) > 0 {
		end := slices.IndexFunc(matches, func(m Match) bool { return m.File != matches[0].File })
		if end < 0 {
			end = len(matches)
		}
		files, matches = append(files, matches[:end]), matches[end:]
	}
	return files
}

// withoutRepeats drops each match in an instance whose prefab matches with the same values.
func withoutRepeats(matches []Match) []Match {
	type place struct {
		file string
		id   int64
	}
	values := make(map[place]Values, len(matches))
	for _, m := range matches {
		values[place{m.File, m.ID}] = m.Values
	}
	return slices.DeleteFunc(slices.Clone(matches), func(m Match) bool {
		inPrefab, matches := values[place{m.Prefab, m.sourceID}]
		return matches && slices.Equal(inPrefab, m.Values)
	})
}

const moreFiles = " more files\n"

// listFiles stops before the first file that would pass the limit.
func listFiles(files [][]Match, perFile, limit int) (list string, shown int) {
	var text strings.Builder
	for i, matches := range files {
		before, count := text.Len(), min(perFile, len(matches))
		text.WriteString(printable(matches[0].File))
		switch only := matches[0]; {
		case len(matches) == 1 && (only.ID == 0 || only.Object == project.Stem(only.File) && !project.IsScene(only.File)):
			only.Object = "" // the file says it
			text.WriteString(strings.TrimRight(" "+only.line(), " ") + "\n")
		default:
			if count < len(matches) {
				fmt.Fprintf(&text, " (%d)", len(matches))
			}
			text.WriteByte('\n')
			for _, m := range matches[:count] {
				if text.Len() <= limit {
					text.WriteString("  " + m.line() + "\n")
				}
			}
		}
		if text.Len() > limit {
			return fmt.Sprintf("%s... and %d%s", text.String()[:before], len(files)-i, moreFiles), shown
		}
		shown += count
	}
	return text.String(), shown
}

func (m Match) line() string {
	const mostValues = 12
	line := m.Object
	if m.label != "" {
		line += " (" + m.label + ")"
	}
	values := make([]string, len(m.Values))
	for i, v := range m.Values {
		values[i] = v.Property + ": " + cmp.Or(v.Text, `""`)
	}
	return printable(strings.TrimSpace(line + " " + strings.Join(prose.Abridge(values, mostValues), "; ")))
}

// printable keeps a name or a value on its line.
func printable(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n", `\n`), "\r", `\r`)
}

// tally counts the commonest values of each property, unless there are many properties.
func tally(matches []Match) string {
	const mostProperties, mostValues = 4, 8
	counts := map[string]map[string]int{}
	for _, m := range matches {
		for _, v := range m.Values {
			property, _, _ := strings.Cut(v.Property, "[")
			if counts[property] == nil {
				counts[property] = map[string]int{}
			}
			counts[property][v.Text]++
		}
	}
	if len(counts) > mostProperties {
		return ""
	}
	var text strings.Builder
	for _, property := range slices.Sorted(maps.Keys(counts)) {
		count := counts[property]
		values := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
		if count[values[0]] == 1 {
			continue
		}
		for i, value := range values {
			values[i] = fmt.Sprintf("%.100s ×%d", cmp.Or(value, `""`), count[value])
		}
		text.WriteString(printable(fmt.Sprintf("%s in all: %s", property, strings.Join(prose.Abridge(values, mostValues), "; "))) + "\n")
	}
	return text.String()
}
