package schema

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/csharp"
	"cc4u/internal/unity/project"
)

// sources reads a snapshot's scripts, each no further than it must. It is not safe for concurrent use.
type sources struct {
	snapshot *project.Snapshot
	version  func() release
	scripts  map[string]script
	groups   map[string]*group // by a cached package's folder; the project's own is under ""

	// Each of these is nil until it is needed.
	ownAssemblies, cachedAssemblies *asmdef.Owners
	ownScripts                      []string

	cachedPaths  func() []string
	cachedByName func() map[string][]string    // by file name, without the extension
	assemblies   map[string]*asmdef.Definition // by folder
	seenPackages map[string][]string           // by assembly
}

// script is what has been read of a file. Any part may be nil.
type script struct {
	text    []byte // only Set.Load keeps it
	summary *csharp.Summary
	outline *csharp.File
}

// group is the scripts that are skimmed together: the project's own, or those of one cached package.
type group struct {
	paths        []string
	declaring    map[string][]string // paths by the name of a type
	extending    map[string][]string // nil until it is asked for
	globalUsings []string
}

func newSources(snapshot *project.Snapshot) *sources {
	s := &sources{
		snapshot: snapshot, scripts: map[string]script{}, groups: map[string]*group{},
		assemblies: map[string]*asmdef.Definition{}, seenPackages: map[string][]string{},
		version:     sync.OnceValue(func() release { return parseRelease(snapshot.Project.Version()) }),
		cachedPaths: sync.OnceValue(func() []string { return asmdef.Files(snapshot.CachedEntries(), ".cs") }),
	}
	s.cachedByName = sync.OnceValue(func() map[string][]string {
		byName := map[string][]string{}
		for _, path := range s.cachedPaths() {
			byName[project.Stem(path)] = append(byName[project.Stem(path)], path)
		}
		return byName
	})
	return s
}

// with returns the sources of a later snapshot that has the same packages.
func (s *sources) with(snapshot *project.Snapshot, changed []string) *sources {
	next := newSources(snapshot)
	next.scripts, next.ownScripts = maps.Clone(s.scripts), s.ownScripts
	for _, path := range changed {
		delete(next.scripts, path)
		if s.isScript(path) != next.isScript(path) {
			next.ownScripts = nil
		}
	}
	if s.ownAssemblies != nil && !slices.ContainsFunc(changed, DefinesAssembly) {
		next.ownAssemblies = s.ownAssemblies.With(snapshot)
	}
	return next
}

// DefinesAssembly is true of an .asmdef or .asmref file, and of its .meta file.
func DefinesAssembly(path string) bool {
	extension := project.Ext(project.AssetOf(path))
	return extension == ".asmdef" || extension == ".asmref"
}

func (s *sources) ownPaths() []string {
	if s.ownScripts == nil {
		s.ownScripts = asmdef.Files(s.snapshot.OwnEntries(), ".cs")
	}
	return s.ownScripts
}

func (s *sources) ownOwners() *asmdef.Owners {
	if s.ownAssemblies == nil {
		s.ownAssemblies = asmdef.NewOwners(s.snapshot, s.snapshot.OwnEntries())
	}
	return s.ownAssemblies
}

func (s *sources) cachedOwners() *asmdef.Owners {
	if s.cachedAssemblies == nil {
		s.cachedAssemblies = asmdef.NewOwners(s.snapshot, s.snapshot.CachedEntries())
	}
	return s.cachedAssemblies
}

func (s *sources) outline(path string) *csharp.File {
	known := s.scripts[path]
	if known.outline == nil {
		text := known.text
		if text == nil {
			text, _ = s.snapshot.ReadFile(path) // what can't be read declares nothing
		}
		known.outline = csharp.Parse(text, s.version().defines)
		s.scripts[path] = known
	}
	return known.outline
}

// isScript reports whether the snapshot has a C# file there.
func (s *sources) isScript(path string) bool {
	entry, exists := s.snapshot.Entry(path)
	return exists && !entry.IsDir && project.Ext(path) == ".cs"
}

// cachedPackage returns the folder of the cached package that a file is in, or "".
func (s *sources) cachedPackage(path string) string {
	if entry, _ := s.snapshot.Entry(path); entry.Own {
		return ""
	}
	return packageFolder(path)
}

func packageFolder(path string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "Packages/"), "/")
	return "Packages/" + name + "/"
}

func (s *sources) own() *group { return s.group("") }

func (s *sources) group(folder string) *group {
	if g := s.groups[folder]; g != nil {
		return g
	}
	g := &group{declaring: map[string][]string{}}
	if folder == "" {
		g.paths = s.ownPaths()
	} else {
		g.paths = filter(s.cachedPaths(), func(path string) bool { return strings.HasPrefix(path, folder) })
	}
	_ = s.skim(context.Background(), filter(g.paths, func(path string) bool { return s.scripts[path].summary == nil }), false) // only a context can fail it
	for _, path := range g.paths {
		summary := s.summary(path)
		for _, name := range summary.Declares {
			g.declaring[name] = appendOnce(g.declaring[name], path)
		}
		if summary.GlobalUsings {
			g.globalUsings = append(g.globalUsings, path)
		}
	}
	s.groups[folder] = g
	return g
}

// summary is empty unless the script's group has been skimmed.
func (s *sources) summary(path string) csharp.Summary {
	if known := s.scripts[path].summary; known != nil {
		return *known
	}
	return csharp.Summary{}
}

func (s *sources) skim(ctx context.Context, paths []string, keepText bool) error {
	var mu sync.Mutex
	return s.snapshot.EachOf(ctx, paths, func(path string, text []byte) {
		summary, kept := csharp.Skim(text), []byte(nil)
		if keepText {
			kept = append([]byte{}, csharp.UTF8(text)...)
		}
		mu.Lock()
		defer mu.Unlock()
		s.scripts[path] = script{kept, &summary, s.scripts[path].outline}
	})
}

func (s *sources) load(ctx context.Context) error {
	s.version()
	_ = s.ownOwners().Load() // a damaged one hides no type
	return s.skim(ctx, filter(s.ownPaths(), func(path string) bool { return s.scripts[path].text == nil }), true)
}

// mentioning returns those of the paths whose text has one of the words, sorted.
func (s *sources) mentioning(paths, words []string) (found []string) {
	var mu sync.Mutex
	hasOne := wordSearch(words)
	search := func(path string, text []byte) {
		if hasOne(text) {
			mu.Lock()
			defer mu.Unlock()
			found = append(found, path)
		}
	}
	var unread []string
	for _, path := range paths {
		if text := s.scripts[path].text; text != nil {
			search(path, text)
		} else {
			unread = append(unread, path)
		}
	}
	_ = s.snapshot.EachOf(context.Background(), unread, func(path string, text []byte) { search(path, csharp.UTF8(text)) }) // only a context can fail it
	slices.Sort(found)
	return found
}

// wordSearch returns a test for texts that have one of the words. For many, it looks at each name in the text instead.
func wordSearch(words []string) func(text []byte) bool {
	const few = 8
	if len(words) <= few {
		return func(text []byte) bool {
			return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
		}
	}
	var lengths [256]uint64 // by first byte, a bit for each; it spares nearly every look-up
	wanted := map[string]bool{}
	for _, word := range words {
		wanted[word] = true
		lengths[word[0]] |= 1 << (len(word) % 64)
	}
	var inName [256]bool
	for c := range inName {
		inName[c] = c == '_' || c >= utf8.RuneSelf || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
	}
	return func(text []byte) bool {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && inName[text[end]] {
				end++
			}
			if lengths[text[start]]&(1<<((end-start)%64)) != 0 && wanted[string(text[start:end])] {
				return true
			}
		}
		return false
	}
}

// assemblyOf returns the definition of a script's assembly, which has no name if there is none to be read.
func (s *sources) assemblyOf(path string) *asmdef.Definition {
	folder := path[:strings.LastIndexByte(path, '/')+1]
	if known := s.assemblies[folder]; known != nil {
		return known
	}
	owners := s.ownOwners
	if s.cachedPackage(path) != "" {
		owners = s.cachedOwners
	}
	d, owned := owners().Of(path)
	switch {
	case !owned:
		d = asmdef.Definition{}
	case d.Reference != "":
		d = s.assemblyNamed(d.Name)
	}
	s.assemblies[folder] = &d
	return &d
}

func (s *sources) assemblyNamed(name string) asmdef.Definition {
	for _, owners := range []func() *asmdef.Owners{s.ownOwners, s.cachedOwners} {
		for _, d := range owners().Assemblies() {
			if d.Name == name {
				return d
			}
		}
	}
	return asmdef.Definition{}
}

// packagesSeenBy returns the folders of the cached packages that have an assembly which the given one refers to.
func (s *sources) packagesSeenBy(assembly *asmdef.Definition) []string {
	if _, known := s.seenPackages[assembly.Name]; !known {
		folders := map[string]bool{}
		for file, d := range s.cachedOwners().Assemblies() {
			if assembly.Sees(d) {
				folders[packageFolder(file)] = true
			}
		}
		s.seenPackages[assembly.Name] = slices.Sorted(maps.Keys(folders))
	}
	return s.seenPackages[assembly.Name]
}

// appendOnce is for paths that come in order.
func appendOnce(paths []string, path string) []string {
	if len(paths) > 0 && paths[len(paths)-1] == path {
		return paths
	}
	return append(paths, path)
}

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
