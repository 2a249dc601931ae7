package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sample is source that stands for the releases from one on, until the next sample's.
type sample struct {
	from    string // empty for the first
	editor  string // the version that the source is read as
	sources []source
}

// block is what one sample says of a type.
type block struct {
	kind  string // the heading after the name
	lines []string
}

// merge writes what the samples say as one table, each line with the releases that have it.
func merge(samples []sample, found []map[string]block) string {
	names := map[string]bool{}
	for _, blocks := range found {
		for name := range blocks {
			names[name] = true
		}
	}
	var table strings.Builder
	for _, name := range slices.Sorted(maps.Keys(names)) {
		var kind string
		var lines []string
		var having []int
		for i, blocks := range found {
			if b, ok := blocks[name]; ok {
				kind, lines, having = b.kind, interleave(lines, b.lines), append(having, i)
			}
		}
		table.WriteString(name + " " + kind)
		if kind != "native" { // the engine's table says when those exist
			table.WriteString(ranges(samples, indexes(len(samples)), func(i int) bool { return slices.Contains(having, i) }))
		}
		for _, line := range lines {
			table.WriteString("\n\t" + line + ranges(samples, having, func(i int) bool { return slices.Contains(found[i][name].lines, line) }))
		}
		table.WriteString("\n")
	}
	return table.String()
}

func indexes(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}

// interleave adds each new line after the one that it follows in its own sample.
func interleave(merged, lines []string) []string {
	at := 0
	for _, line := range lines {
		if i := slices.Index(merged, line); i >= 0 {
			at = i + 1
		} else {
			merged, at = slices.Insert(merged, at, line), at+1
		}
	}
	return merged
}

// ranges writes " @from-until,..." for those of some samples that have a line, or nothing if all do.
func ranges(samples []sample, among []int, has func(int) bool) string {
	var parts []string
	for position, i := range among {
		switch before := position > 0 && has(among[position-1]); {
		case has(i) && position == 0:
			parts = append(parts, "-")
		case has(i) && !before:
			parts = append(parts, samples[i].from+"-")
		case before && !has(i):
			parts[len(parts)-1] += samples[i].from
		}
	}
	if text := strings.Join(parts, ","); text != "-" {
		return " @" + text
	}
	return ""
}

// declaredIn returns the kind of each type that some of the tables declare, by its name there.
func declaredIn(folder string, tables ...string) (map[string]string, error) {
	text, err := readTables(folder, tables)
	kinds := map[string]string{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 1 && line[0] != '\t' && line[0] != '#' {
			kinds[words[0]] = words[1]
		}
	}
	return kinds, err
}

// handKept names the tables that no generator writes.
func handKept() []string { return []string{"facts", "physics", "rendering", "particles", "settings"} }

func readTables(folder string, tables []string) (string, error) {
	var all strings.Builder
	for _, table := range tables {
		text, err := os.ReadFile(filepath.Join(folder, table+".txt"))
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	return all.String(), nil
}
