package watch

import (
	"path/filepath"
	"testing"
)

func TestWithin(t *testing.T) {
	for paths, want := range map[[2]string]bool{
		{"/", "/"}: true, {"/", "/Assets"}: true, {"/game", "/Game/Assets"}: true,
		{"/game", "/games"}: false, {"/game", "/"}: false,
	} {
		if got := within(filepath.FromSlash(paths[0]), filepath.FromSlash(paths[1])); got != want {
			t.Errorf("within%q = %v", paths, got)
		}
	}
}
