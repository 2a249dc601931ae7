package files

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cc4u/internal/tool"
	"cc4u/internal/workspace"
)

const playerInGBK = "\xcd\xe6\xbc\xd2" // 玩家

// project is a temporary workspace with the tools on it.
type project struct {
	*testing.T
	Config
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := &project{T: t, Config: Config{Versions: NewVersions(), Images: true}}
	var err error
	p.Workspace, err = workspace.Open(t.TempDir())
	p.must(err)
	for name, content := range files {
		p.save(name, content)
	}
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.Workspace.Root(), name) }

func (p *project) save(name, content string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(content), 0o644))
}

func (p *project) call(name, input string) (tool.Result, error) {
	action, err := tool.Registry(Tools(p.Config)).Prepare(tool.Call{Name: name, Input: json.RawMessage(input)})
	if err != nil {
		return tool.Result{}, err
	}
	return action.Run(p.Context())
}

func (p *project) run(name, input string) tool.Result {
	p.Helper()
	result, err := p.call(name, input)
	p.must(err)
	return result
}

func (p *project) wantText(name, input, want string) {
	p.Helper()
	if got := p.run(name, input).Text; got != want {
		p.Errorf("%s %s:\n got %q\nwant %q", name, input, got, want)
	}
}

func (p *project) wantEnding(name, input, want string) {
	p.Helper()
	if got := p.run(name, input).Text; !strings.HasSuffix(got, want) {
		p.Errorf("%s %s:\n got ...%q\nwant ...%q", name, input, got[max(0, len(got)-200):], want)
	}
}

func (p *project) wantError(name, input, want string) {
	p.Helper()
	if _, err := p.call(name, input); err == nil || !strings.Contains(err.Error(), want) {
		p.Errorf("%s %s: error = %v, want %q in it", name, input, err, want)
	}
}

func (p *project) wantFile(name, want string) {
	p.Helper()
	got, err := os.ReadFile(p.path(name))
	p.must(err)
	if string(got) != want {
		p.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func TestSpecsStaySmall(t *testing.T) {
	specs, err := json.Marshal(tool.Registry(Tools(Config{})).Specs())
	if err != nil || len(specs) >= 2600 {
		t.Errorf("the specs take %d bytes of every request, %v", len(specs), err)
	}
}

func TestEveryToolStaysInside(t *testing.T) {
	p := newProject(t, nil)
	for _, c := range [][2]string{
		{"read", `{"path": "../a"}`},
		{"write", `{"path": "../a", "content": ""}`},
		{"edit", `{"path": "../a", "old": "a", "new": "b"}`},
		{"grep", `{"path": "..", "pattern": "a"}`},
		{"glob", `{"path": "..", "pattern": "*"}`},
		{"glob", `{"pattern": "../*"}`},
	} {
		p.wantError(c[0], c[1], "outside the workspace")
	}
}
