package scene

import (
	"testing"

	"cc4u/internal/unity/yaml"
)

type countingFiles struct {
	files
	reads map[string]int
}

func (f countingFiles) Parse(path string) (*yaml.File, error) {
	f.reads[path]++
	return f.files.Parse(path)
}

func TestABinaryPrefabIsReadOnce(t *testing.T) {
	f := countingFiles{files{"a.prefab": "\x00", "s.unity": instance(1, "a", 0) + instance(2, "a", 0)}, map[string]int{}}
	if _, err := NewLoader(f).Load("s.unity"); err != nil || f.reads["a.prefab"] != 1 {
		t.Errorf("it was read %d times: %v", f.reads["a.prefab"], err)
	}
}
