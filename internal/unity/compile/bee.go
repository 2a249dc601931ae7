package compile

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// Bee is the Editor's build system. It keeps one graph, a dag, for each platform and kind of build.
const (
	beeFolder       = "Library/Bee"
	artifactsFolder = beeFolder + "/artifacts"
	beeLog          = beeFolder + "/tundra.log.json"
)

const askTheEditor = "let the Unity Editor compile the project once"

var (
	editorDag    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-f]+E(Dbg)?\.dag$`) }) // a player's has P for E
	compilerNode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"Csc Library/Bee/artifacts/[^/"]+/([^/"]+)\.dll[ "]`)
	})
)

// build is the Editor's last compilation of the project for itself.
type build struct {
	root, dag string
	ended     time.Time
}

// HasBuild reports whether an Editor has left a build to replay, without reading it.
func HasBuild(root string) bool {
	_, err := os.Stat(filepath.Join(root, artifactsFolder))
	return err == nil
}

func lastBuild(root string) (build, error) {
	if dag := loggedDag(root); editorDag().MatchString(dag) {
		return build{root, dag, modified(filepath.Join(root, beeLog))}, nil
	}
	// The last thing built was a player, so the files must tell.
	var last build
	dags, _ := os.ReadDir(filepath.Join(root, artifactsFolder))
	for _, dag := range dags {
		if !editorDag().MatchString(dag.Name()) {
			continue
		}
		b := build{root: root, dag: dag.Name()}
		for _, name := range b.files() {
			if b.ended = modified(b.path(name)); b.ended.After(last.ended) {
				last = b
			}
		}
	}
	if last.dag == "" {
		return build{}, errNoBuild
	}
	return last, nil
}

var errNoBuild = errors.New(beeFolder + " holds no earlier build to go by; " + askTheEditor + " (Unity 2021 or later)")

func loggedDag(root string) string {
	log, err := os.Open(filepath.Join(root, beeLog))
	if err != nil {
		return ""
	}
	defer log.Close()
	var first struct{ DagFile string }
	_ = json.NewDecoder(log).Decode(&first) // a log that is being written names none
	return path.Base(slashed(first.DagFile))
}

func (b build) path(file string) string { return filepath.Join(b.root, artifactsFolder, b.dag, file) }

func (b build) files() (names []string) {
	entries, _ := os.ReadDir(b.path(""))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// assemblies asks the graph, since the response files of assemblies that are long gone stay on disk.
func (b build) assemblies() (names []string) {
	graph, _ := os.ReadFile(filepath.Join(b.root, beeFolder, b.dag+".json"))
	for _, node := range compilerNode().FindAllSubmatch(graph, -1) {
		names = append(names, string(node[1]))
	}
	if len(names) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(names)))
	}
	for _, file := range b.files() {
		if name, ok := strings.CutSuffix(file, ".rsp"); ok && !strings.Contains(name, ".dll.") { // X.dll.mvfrm.rsp is another tool's
			names = append(names, name)
		}
	}
	return names
}
