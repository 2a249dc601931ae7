package main

import (
	"context"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// glob is a doublestar pattern. The empty one matches anything.
type glob string

func (g glob) matches(text string) bool {
	return g == "" || doublestar.MatchUnvalidated(string(g), text)
}

// change is a kind of change that a task allows, in the terms of cc4u diff.
type change struct {
	File      glob `yaml:"file"`
	Kind      glob `yaml:"kind"`
	Object    glob `yaml:"object"`
	Component glob `yaml:"component"`
	Property  glob `yaml:"property"`
}

// unaskedChanges asks git which files differ from the start, and cc4u what differs inside those that may.
func (p project) unaskedChanges(ctx context.Context, t *task) ([]string, error) {
	changed, err := p.git(ctx, "diff", "--name-only", "--no-renames", "-z", startTag(t), "--")
	if err != nil {
		return nil, err
	}
	added, err := p.git(ctx, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil || changed+added == "" {
		return nil, err
	}
	fileMayChange := func(file string) bool {
		return slices.ContainsFunc(t.Check.MayChange, func(c change) bool { return c.File.matches(strings.TrimSuffix(file, ".meta")) })
	}
	var faults []string
	for file := range strings.SplitSeq(changed+added, "\x00") {
		if file != "" && !fileMayChange(file) {
			faults = append(faults, "not asked for: a change to "+file)
		}
	}

	var diff struct {
		Changes []struct{ File, Kind, Object, Component, Property string }
	}
	err = p.query(ctx, &diff, "diff", "--since", startTag(t))
	for _, d := range diff.Changes {
		allowed := slices.ContainsFunc(t.Check.MayChange, func(c change) bool {
			if d.Kind == "guid-changed" && c.Kind == "" {
				return false // a task must allow that by name
			}
			return c.File.matches(d.File) && c.Kind.matches(d.Kind) &&
				c.Object.matches(d.Object) && c.Component.matches(d.Component) && c.Property.matches(d.Property)
		})
		if !allowed && fileMayChange(d.File) {
			faults = append(faults, "not asked for: "+join(d.File, d.Object, d.Component, d.Property, d.Kind))
		}
	}
	return faults, err
}
