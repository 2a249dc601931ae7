package diff_test

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cc4u/internal/unity/corpustest"
	"cc4u/internal/unity/diff"
	"cc4u/internal/unity/model"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

func TestExample(t *testing.T) { checkProject(t, "../../../examples", func(string, []diff.Change) {}) }

func TestCorpus(t *testing.T) {
	golden := corpustest.NewGolden(t, "changed-number", 1)
	for _, root := range corpustest.Roots(t) {
		checkProject(t, root, func(path string, changes []diff.Change) {
			golden.Record(root, path, "number", corpustest.Digest(changes), changes)
		})
	}
}

// checkProject requires that each text asset equals its CRLF copy, and differs from one with a number changed.
func checkProject(t *testing.T, root string, record func(path string, changes []diff.Change)) {
	snapshot := corpustest.Scan(t, root)
	loaded, assets, seeded := model.New(snapshot), 0, 0
	for _, entry := range snapshot.Entries() {
		data, _ := snapshot.ReadFile(entry.Path)
		file, err := yaml.Parse(entry.Path, string(data))
		if err != nil {
			continue
		}
		against := func(text string) []diff.Change {
			return diff.Files(diff.Version{Path: entry.Path, Data: data, Project: loaded}, diff.Version{Path: entry.Path, Data: []byte(text), Project: loaded})
		}
		assets++
		if changes := against(strings.ReplaceAll(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\n", "\r\n")); len(changes) > 0 {
			t.Errorf("%s with CRLF: %v", entry.Path, changes[0])
		}
		if all := numbers(file); len(all) > 0 {
			seeded++
			number := all[int(crc32.ChecksumIEEE([]byte(entry.Path))>>1)%len(all)]
			changes := against(file.Text[:number.Span().Start] + "4242" + file.Text[number.Span().End:])
			record(entry.Path, changes)
			if !isOneChange(number.Key(), changes) {
				t.Errorf("%s:%d with %s changed: %d changes, %v", entry.Path, number.Line(), number.Key(), len(changes), changes[:min(3, len(changes))])
			}
		}
	}
	if t.Logf("%s: %d assets, %d with a changed number", root, assets, seeded); seeded == 0 {
		t.Error("nothing was compared")
	}
}

// isOneChange allows for a transition that has another end, and a curve of another class: each is added, and the old one removed.
func isOneChange(key string, changes []diff.Change) bool {
	if len(changes) == 2 && (key == "m_IsExit" || key == "classID") {
		return changes[0].Kind == diff.Added && changes[1].Kind == diff.Removed
	}
	return len(changes) == 1 && changes[0].Kind != diff.Unreadable
}

// numbers returns those that are no bookkeeping.
func numbers(file *yaml.File) (found []yaml.Node) {
	silent := []string{"fileID", "guid", "type", "serializedVersion", "m_RootOrder", "insertIndex"}
	for _, doc := range file.Docs {
		if doc.Stripped {
			continue
		}
		nodes := doc.Body.Descendants()
		if doc.Class == scene.ClassPrefabInstance {
			nodes = scene.Modification(&doc, "m_Modifications").Descendants()
		}
		property := ""
		for node := range nodes {
			if node.Key() == "propertyPath" {
				property = node.Text()
			}
			_, err := strconv.ParseFloat(node.Raw(), 64)
			if err == nil && !slices.Contains(silent, node.Key()) && property != "m_RootOrder" && !strings.HasSuffix(property, ".size") {
				found = append(found, node)
			}
		}
	}
	return found
}
