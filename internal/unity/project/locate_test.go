package project

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestLocate(t *testing.T) {
	root := folderOf(t, map[string]string{
		"Assets/Tank/Tank.cs": "", "Assets/Tank/Tank.prefab": "", "Assets/Tank/Tank.prefab.meta": metaText("1"),
		"Assets/A/Skin.png": "", "Assets/B/Skin.png": "", "Assets/Gone.mat.meta": metaText("2"),
	})
	s := scan(t, root)
	for name, want := range map[string]string{
		"Skin.png": "Assets/A/Skin.png", `..\b\SKIN.png`: "Assets/B/Skin.png", "b/skin": "Assets/B/Skin.png",
		"Tank": "Assets/Tank/Tank.prefab", "tank/": "Assets/Tank", "tank.prefab.meta": "Assets/Tank/Tank.prefab.meta",
		"assets": "Assets", ".": "Assets/A", root: ".", "Assets/Gone.mat": "Assets/Gone.mat",
		"skin": "error: \"skin\" fits 2 assets", "ank.prefab": "error: the project has no asset",
	} {
		got, err := s.Locate(filepath.Join(root, "Assets", "A"), name)
		if err != nil && strings.HasPrefix("error: "+err.Error(), want) {
			continue
		}
		same(t, name, got, want)
	}
	got, _ := s.Locate("", "tank", ".cs")
	same(t, "with scripts preferred", got, "Assets/Tank/Tank.cs")
}
