package meta

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"cc4u/internal/unity/check"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/yaml"
)

// Vet refuses text that a model wrote for the file at abs, if it makes up a GUID or would break an asset.
// Any other file costs no scan of the project.
func Vet(ctx context.Context, workspaceRoot, abs string, data []byte) error {
	old, err := readRegular(abs)
	isNew := errors.Is(err, fs.ErrNotExist)
	isMeta := project.IsMeta(abs)
	if !isMeta && yaml.Sniff(old) != yaml.Asset && yaml.Sniff(data) != yaml.Asset && project.KindOf(abs).Content != project.YAML {
		return nil
	}
	abs = spell(workspaceRoot, abs)
	s := siteOf(ctx, workspaceRoot, abs)
	name := s.name(abs)
	wasBroken := !isNew && parseError(abs, old) != nil
	switch {
	case isMeta && isNew && (name != "" || s.project != nil && len(declaredGUIDs(data)) > 0):
		return fmt.Errorf("%s was not written: a GUID that you make up can collide with a real one. A new file or folder gets "+
			"its .meta file by itself, and move takes it along; restore a lost one from version control", filepath.Base(abs))
	case name == "":
		return nil
	case isMeta && !keepsGUID(old, data):
		return fmt.Errorf("%s was not changed: every reference to its asset depends on its guid; leave that line as it is", name)
	case wasBroken:
		return nil // it is mended step by step, and what turns up then was there before
	case !isMeta && yaml.Sniff(data) != yaml.Asset:
		return fmt.Errorf("%s was not written: it would not start with Unity's %%YAML and %%TAG lines, so Unity could not read it", name)
	}
	if err := parseError(name, data); err != nil {
		return fmt.Errorf("%s was not written, because Unity could not read it: %w", name, err)
	}
	return s.checkAsset(ctx, name, data)
}

func parseError(name string, data []byte) error {
	parse := yaml.Parse
	if project.IsMeta(name) {
		parse = yaml.ParseMeta
	}
	_, err := parse(name, string(data))
	return err
}

func keepsGUID(old, data []byte) bool {
	before, after := declaredGUIDs(old), declaredGUIDs(data)
	isMadeUp := func(guid string) bool { return !slices.Contains(before, guid) }
	return (len(after) > 0 || len(before) == 0) && !slices.ContainsFunc(after, isMadeUp)
}

func (s site) checkAsset(ctx context.Context, name string, data []byte) error {
	files, err := s.scan()
	if err != nil {
		return err
	}
	before := model.New(files)
	findings, err := check.Since(ctx, before.With(map[string][]byte{name: data}), before, name)
	findings = slices.DeleteFunc(findings, func(f check.Finding) bool {
		return f.Severity != check.Error || f.Rule == check.MissingMeta // Complete sees to that
	})
	if err != nil || len(findings) == 0 {
		return err
	}
	const limit = 2000
	text, _ := check.Text(findings, limit)
	return fmt.Errorf("%s was not written, because it would break:\n%s\nChange it in one edit that leaves it whole, or with unity_edit",
		name, strings.TrimSpace(text))
}
