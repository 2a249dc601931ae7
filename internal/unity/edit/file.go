package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cc4u/internal/unity/importer"
	"cc4u/internal/unity/meta"
	"cc4u/internal/unity/patch"
	"cc4u/internal/unity/project"
)

// editorFor enters an operation's file: the one that it names, or else that of a label that it works on, or else the batch's.
func (b *batch) editorFor(op Op) (*editor, error) {
	if settings, ok := b.settingsFor(op); ok {
		return b.enterSettings(settings)
	}
	name := op.File
	addresses := []*string{&op.Object, op.Parent}
	if op.Is("add_transition") || op.Is("remove_transition") {
		addresses = append(addresses, &op.From, &op.To)
	}
	for _, address := range addresses {
		if name == "" && address != nil {
			found, _ := b.labelled(*address)
			name = found.file
		}
	}
	if name = cmp.Or(name, b.file); name == "" {
		return nil, errors.New(`give the "file"`)
	}
	if op.Is("new") {
		return b.createAsset(name)
	}
	file, err := b.locate(name)
	if err != nil {
		return nil, err
	}
	if importer.Reaches(b.snapshot, file) {
		return b.enterImporter(file, op)
	}
	return b.enter(file)
}

// locate returns the path of an existing file, which may go by a label or a short name.
func (b *batch) locate(name string) (file string, err error) {
	if found, rest := b.labelled(name); found.file != "" && rest == "" {
		return found.file, nil
	}
	if file, known := b.located[name]; known {
		return file, nil
	}
	if b.options.Locate != nil {
		file, err = b.options.Locate(b.snapshot, name)
	} else {
		file, err = b.snapshot.Locate(b.options.Dir, name)
	}
	if err == nil {
		b.located[name] = file
	} else if _, canMake := newAssets()[project.Ext(name)]; canMake && errors.Is(err, project.ErrNoAsset) {
		err = fmt.Errorf("%w\nTo make it, start with {\"op\": \"new\"}", err)
	}
	return file, err
}

// createAsset makes a text asset with no objects, and enters it.
func (b *batch) createAsset(name string) (*editor, error) {
	kind, err := newAssetOf(name)
	if err != nil {
		return nil, err
	}
	file, err := b.createFile(name, []byte(patch.Header), meta.NewImported(kind.importer, kind.mainID))
	if err != nil {
		return nil, err
	}
	return b.enter(file)
}

// createFile makes a file with its .meta file, and the folders above it with theirs. It returns the path, and leaves the current file.
func (b *batch) createFile(name string, data, metaData []byte) (string, error) {
	if err := b.leave(); err != nil {
		return "", err
	}
	file, err := b.newPath(name)
	if err != nil {
		return "", err
	}
	for folder := path.Dir(file); err == nil && !b.snapshot.IsFolder(folder); folder = path.Dir(folder) {
		if b.snapshot.Exists(folder) {
			return "", fmt.Errorf("%s is a file, so it can't hold %s", folder, path.Base(file))
		}
		if _, missing := b.snapshot.ReadFile(folder + project.MetaExt); missing != nil { // git keeps no empty folder, only its .meta file
			err = b.txn.Create(folder+project.MetaExt, meta.New(true))
		}
	}
	b.located[name] = file
	return file, cmp.Or(err, b.txn.Create(file, data), b.txn.Create(file+project.MetaExt, metaData), b.leave())
}

// newPath returns where a typed name puts a new asset. Folders that exist keep their letter case.
func (b *batch) newPath(name string) (string, error) {
	slashed, dir := strings.ReplaceAll(name, `\`, "/"), b.options.Dir
	if top, _, _ := strings.Cut(strings.TrimPrefix(slashed, "/"), "/"); strings.EqualFold(top, "Assets") || strings.EqualFold(top, "Packages") {
		slashed, dir = strings.TrimPrefix(slashed, "/"), ""
	}
	var file string
	if spellings := b.snapshot.Spellings(dir, slashed); len(spellings) > 0 {
		file = b.inExistingCase(spellings[0])
	}
	isTopOf := func(top string) bool { return strings.HasPrefix(file, top+"/") }
	switch parts := strings.Split(file, "/"); {
	case !project.NeedsMeta(file) || !slices.ContainsFunc(b.snapshot.TopFolders(), isTopOf):
		return "", fmt.Errorf("%s is not in Assets or an embedded package; give a path such as Assets/%s", name, path.Base(slashed))
	case slices.ContainsFunc(parts, project.Ignored):
		return "", fmt.Errorf("Unity ignores %q, and all below it; choose another name", parts[slices.IndexFunc(parts, project.Ignored)]) //nolint:staticcheck // a proper noun
	case strings.TrimSpace(project.Stem(file)) != project.Stem(file):
		return "", fmt.Errorf("the name %q starts or ends with a space; leave that out", project.Stem(file))
	case b.snapshot.Exists(file):
		return "", fmt.Errorf("%s already exists; choose another name", file)
	}
	if _, missing := b.snapshot.ReadFile(file + project.MetaExt); missing == nil {
		return "", fmt.Errorf("%s.meta is left from an asset that is gone, and other files may use its GUID; restore that asset, or delete the .meta file", file)
	}
	if b.options.CheckNewName != nil {
		return file, b.options.CheckNewName(b.snapshot.Abs(file))
	}
	return file, nil
}

// inExistingCase spells as much of a path as exists the way that the project does, since Windows and macOS would.
func (b *batch) inExistingCase(file string) string {
	var longest string
	for _, existing := range slices.Concat(b.snapshot.TopFolders(), project.Paths(b.snapshot.OwnEntries())) {
		size := len(existing)
		if size > len(longest) && size <= len(file) && (size == len(file) || file[size] == '/') && strings.EqualFold(file[:size], existing) {
			longest = existing
		}
	}
	return longest + file[len(longest):]
}
