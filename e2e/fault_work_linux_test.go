package e2e

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"cc4u/internal/llm/llmtest"
)

// faultFiles is a project's files by path. A missing file reads as "".
type faultFiles map[string]string

// faultStep is one reply of the scripted work. Only its last call changes anything.
type faultStep struct {
	name          string
	calls         []llmtest.Part
	before, after faultFiles // of the files that it changes
	awaitsJob     bool
	delegated     *faultScript
}

const (
	faultLedger = "ledger.txt" // a line for each command, so that one which ran twice shows
	faultCalls  = "calls"      // the same, kept by the MCP server
	faultMeta   = "a whole .meta with a new GUID"
)

// faultPlanner makes up steps, and works out what they must leave without asking cc4u.
type faultPlanner struct {
	random *rand.Rand
	files  faultFiles
	assets []string // that may move
	count  int
}

func newFaultPlanner(random *rand.Rand, files faultFiles) *faultPlanner {
	return &faultPlanner{random: random, files: maps.Clone(files), assets: []string{"Assets/Materials/Olive.mat", "Assets/Scripts/Turret.cs"}}
}

func (p *faultPlanner) script(steps int, kinds ...func(*faultStep)) *faultScript {
	script := new(faultScript)
	for range steps {
		p.count++
		step := &faultStep{name: fmt.Sprint("step-", p.count), before: faultFiles{}, after: faultFiles{}}
		kinds[p.random.IntN(len(kinds))](step)
		script.steps = append(script.steps, step)
	}
	return script
}

func (p *faultPlanner) work(steps int) *faultScript {
	return p.script(steps, p.create, p.overwrite, p.edit, p.move, p.editPrefab, p.command, p.job, p.daemon, p.remote, p.delegate, p.look)
}

func (p *faultPlanner) set(s *faultStep, path, content string) {
	s.before[path], s.after[path], p.files[path] = p.files[path], content, content
}

// text may take several pages of a disk, so that a write can fail half-way.
func (p *faultPlanner) text(s *faultStep, atMost int) string {
	return strings.Repeat(s.name+" 的内容\n", 1+p.random.IntN(atMost))
}

// place is in a folder that may be new, and so needs a .meta too.
func (p *faultPlanner) place(s *faultStep, ext string) string {
	if p.random.IntN(2) == 0 {
		return "Assets/" + s.name + ext
	}
	p.set(s, "Assets/新的 "+s.name+".meta", faultMeta)
	return "Assets/新的 " + s.name + "/" + s.name + ext
}

func (p *faultPlanner) create(s *faultStep) {
	path := "Notes " + s.name + "/file.txt"
	if p.random.IntN(3) > 0 {
		path = p.place(s, ".txt")
		p.set(s, path+".meta", faultMeta)
	}
	p.set(s, path, p.text(s, 400))
	s.calls = []llmtest.Part{write(path, s.after[path])}
}

func (p *faultPlanner) overwrite(s *faultStep) {
	p.set(s, "small.txt", p.text(s, 20))
	s.calls = []llmtest.Part{read("small.txt"), write("small.txt", s.after["small.txt"])}
}

func (p *faultPlanner) edit(s *faultStep) {
	addition := p.text(s, 250) + "END"
	p.set(s, "growing.txt", strings.Replace(p.files["growing.txt"], "END", addition, 1))
	s.calls = []llmtest.Part{read("growing.txt"), edit("growing.txt", "END", addition)}
}

func (p *faultPlanner) move(s *faultStep) {
	asset := &p.assets[p.random.IntN(len(p.assets))]
	from, to := *asset, p.place(s, (*asset)[strings.LastIndexByte(*asset, '.'):])
	if strings.HasSuffix(to, ".cs") {
		to = to[:strings.LastIndexByte(to, '/')] + "/Turret.cs" // or Unity would lose the class
	}
	if to == from {
		p.look(s)
		return
	}
	nameLine := func(file string) string {
		return "m_Name: " + strings.TrimSuffix(path.Base(file), path.Ext(file)) + "\n"
	}
	for _, suffix := range []string{"", ".meta"} {
		p.set(s, to+suffix, strings.Replace(p.files[from+suffix], nameLine(from), nameLine(to), 1))
		p.set(s, from+suffix, "")
	}
	*asset, s.calls = to, []llmtest.Part{rewindMove(from, to)}
}

var faultSize = regexp.MustCompile(`m_Size: \{x: \d+`)

func (p *faultPlanner) editPrefab(s *faultStep) {
	size := p.count + 1
	p.set(s, faultPrefab, faultSize.ReplaceAllString(p.files[faultPrefab], fmt.Sprint("m_Size: {x: ", size)))
	set := input{"op": "set", "object": "Tank", "component": "BoxCollider", "property": "m_Size.x", "value": size}
	s.calls = []llmtest.Part{call("unity_edit", input{"path": faultPrefab, "ops": []input{set}})}
}

func (p *faultPlanner) sign(s *faultStep) (command string) {
	p.set(s, faultLedger, p.files[faultLedger]+s.name+"\n")
	return fmt.Sprintf("echo %s >> %s", s.name, faultLedger)
}

func (p *faultPlanner) command(s *faultStep) {
	s.calls = []llmtest.Part{bash(fmt.Sprintf("%s; seq %d", p.sign(s), p.random.IntN(3000)))}
}

func (p *faultPlanner) job(s *faultStep) {
	s.calls, s.awaitsJob = []llmtest.Part{inBackground(p.sign(s))}, true
}

// daemon has a grandchild, and runs until cc4u ends it.
func (p *faultPlanner) daemon(s *faultStep) {
	s.calls = []llmtest.Part{inBackground("sleep 600 & wait # " + s.name)}
}

func (p *faultPlanner) remote(s *faultStep) {
	p.set(s, faultCalls, p.files[faultCalls]+fmt.Sprintf("echo {\"text\":%q}\n", s.name))
	s.calls = []llmtest.Part{viaMCP("echo", s.name)}
}

func (p *faultPlanner) delegate(s *faultStep) {
	s.delegated = p.script(2, p.create, p.edit, p.move, p.command)
}

func (p *faultPlanner) look(s *faultStep) {
	s.calls = []llmtest.Part{
		call("grep", input{"pattern": s.name + "|class"}), call("unity_refs", input{"target": faultPrefab}), read("Assets/Scenes/Arena.unity"),
	}
}

var (
	// The example's own GUIDs are compared as they are.
	faultNewMeta = regexp.MustCompile(`^fileFormatVersion: 2\nguid: [0-9a-f]{32}\n((?s:.*)assetBundleVariant: ?\n)?$`)
	faultReload  = regexp.MustCompile(`(?m)^reload .*\n`)
)

// faultRead gives a file as faultPlanner would describe it.
func (w *world) faultRead(path string, original faultFiles) string {
	data, err := os.ReadFile(w.path(path))
	switch text := string(data); {
	case err != nil:
		return ""
	case text == "":
		return "an empty file"
	case path == faultCalls:
		return faultReload.ReplaceAllString(text, "")
	case original != nil && faultNewMeta.MatchString(text) && !slices.Contains(slices.Collect(maps.Values(original)), text):
		return faultMeta
	default:
		return text
	}
}

// faultTree reads every file, and names the folders that must not be left.
func (w *world) faultTree(original faultFiles) faultFiles {
	files := faultFiles{}
	must(w.t, fs.WalkDir(os.DirFS(w.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = w.faultRead(path, original)
		} else if strings.HasSuffix(path, ".tmp") {
			files[path] = "a temporary folder"
		}
		return err
	}))
	return files
}
