package find

import (
	"os"
	"path/filepath"
	"testing"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

func BenchmarkExplorer(b *testing.B) {
	found, err := project.Find(filepath.Join(os.Getenv("CC4U_CORPUS"), "explorer"))
	if err != nil {
		b.Skip("needs CC4U_CORPUS")
	}
	for _, query := range []string{"t:BoxCollider isTrigger=true", "t:Image", "t:TextureImporter maxTextureSize>2048", "is:null", "mass>0", "layer:UI -is:active"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				snapshot, err := model.Scan(b.Context(), found)
				if err == nil {
					_, err = Find(b.Context(), snapshot, query, Options{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
