package output

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"
)

func TestStoresInOneFolderNeverShareAFile(t *testing.T) {
	dir := t.TempDir()
	stores := []*Store{NewStore(dir), NewStore(dir)}
	paths := make([]string, 20)
	var saving sync.WaitGroup
	for i := range paths {
		saving.Go(func() {
			var err error
			if paths[i], err = stores[i%2].Save(strconv.Itoa(i)); err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	for i, path := range paths {
		if got := contentOf(t, path); got != strconv.Itoa(i) {
			t.Errorf("%s holds %q, want %d", path, got, i)
		}
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files take their folder's access list")
	}
	dir := filepath.Join(t.TempDir(), "outputs")
	file, err := NewStore(dir).Save("text")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, file} {
		info, err := os.Stat(path)
		if err != nil {
			t.Fatal(err)
		}
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}
