package guard

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cc4u/internal/unity/project"
	"cc4u/internal/watch"
)

// maxOverlay is how many bytes of changed files may be laid over a scan before the project is scanned again.
const maxOverlay = 48 << 20

// state is the project as it was last seen.
type state struct {
	snapshot *project.Snapshot
	usage    usage
	code     code

	overlaid int64 // bytes
	fetched  int64 // when Unity last changed the package cache
}

// unread is a time that no package cache has, so that the first update reads everything.
const unread = -1

func newState(snapshot *project.Snapshot) state {
	return state{snapshot: snapshot, usage: newUsage(), fetched: unread}
}

// delta is what an update did.
type delta struct {
	before     *project.Snapshot
	oldCode    code
	everything bool     // the packages changed, and with them what any path or GUID means
	paths      []string // of the changed files and folders
	scripts    []string // the paths whose C# changed
	shrunk     []string // the GUIDs of assets that lost an object
	novel      []string // GUIDs that nothing had or mentioned before, and something now refers to
	lost       []lostGUID
}

// update returns nil if nothing changed.
func (s *state) update(ctx context.Context, changes []watch.Change) (*delta, error) {
	fetched := modified(packageCache(s.snapshot.Project))
	d := &delta{before: s.snapshot, oldCode: s.code, everything: fetched != s.fetched}
	s.fetched = fetched
	for _, c := range changes {
		name, _ := s.snapshot.Rel(c.Path)
		d.paths, d.everything = append(d.paths, name), d.everything || definesPackages(name)
	}
	if len(changes) == 0 && !d.everything {
		return nil, nil
	}
	source, err := s.renewSnapshot(ctx, changes, d)
	if err != nil {
		return nil, err
	}
	if err := s.renewUsage(ctx, source, d); err != nil {
		return nil, err
	}
	s.code, d.scripts, err = s.code.renewed(ctx, source, d)
	d.lost = lostGUIDs(d, s.snapshot)
	return d, err
}

// renewSnapshot returns a snapshot to read the changed files from, with as few others as can be.
func (s *state) renewSnapshot(ctx context.Context, changes []watch.Change, d *delta) (source *project.Snapshot, err error) {
	if !d.everything {
		if contents, ok := s.read(changes, d.paths); ok {
			if next := s.snapshot.With(contents); agreesOnFolders(next, changes, d.paths) {
				s.snapshot = next
				return next.Only(contents), nil
			}
		}
	}
	next, err := s.snapshot.Project.Scan(ctx)
	if err != nil {
		return nil, err
	}
	s.snapshot, s.overlaid = next, 0
	return next, nil
}

// read returns the changed files as Snapshot.With takes them, unless there is too much or one can't be read.
func (s *state) read(changes []watch.Change, paths []string) (contents map[string][]byte, ok bool) {
	contents = map[string][]byte{}
	for i, c := range changes {
		switch {
		case c.IsDir():
		case c.New == nil:
			contents[paths[i]] = nil
		default:
			if s.overlaid += c.New.Size; s.overlaid > maxOverlay {
				return nil, false
			}
			data, err := os.ReadFile(c.Path)
			if err != nil && !os.IsNotExist(err) {
				return nil, false
			}
			contents[paths[i]] = data
		}
	}
	return contents, true
}

// agreesOnFolders is false where a folder is empty, which Snapshot.With can't tell from one that is gone.
func agreesOnFolders(snapshot *project.Snapshot, changes []watch.Change, paths []string) bool {
	for i, c := range changes {
		if c.IsDir() && snapshot.Exists(paths[i]) != (c.New != nil) {
			return false
		}
	}
	return true
}

func (s *state) renewUsage(ctx context.Context, source *project.Snapshot, d *delta) error {
	read, err := readFacts(ctx, source)
	if err != nil {
		return err
	}
	paths := d.paths
	if d.everything {
		paths = keysOfBoth(s.usage.files, read)
	}
	for _, name := range paths {
		if guid, ok := s.snapshot.GUIDOf(name); ok && s.usage.files[name].exceeds(read[name]) {
			d.shrunk = append(d.shrunk, guid)
		}
		for guid, isReference := range read[name].guids {
			if _, had := d.before.PathOf(guid); isReference && !had && len(s.usage.users[guid]) == 0 {
				d.novel = append(d.novel, guid)
			}
		}
	}
	for _, name := range paths {
		s.usage.replace(name, read[name])
	}
	slices.Sort(d.novel)
	d.novel = slices.Compact(d.novel)
	return nil
}

func definesPackages(name string) bool {
	return name == "Packages/manifest.json" || name == "Packages/packages-lock.json" ||
		path.Base(name) == "package.json" && path.Dir(path.Dir(name)) == "Packages"
}

func packageCache(p *project.Project) string { return filepath.Join(p.Root, "Library", "PackageCache") }

func modified(name string) int64 {
	info, err := os.Stat(name)
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}
