package local

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Weights is one exact file on Hugging Face.
type Weights struct {
	Title, Licence       string
	Repo, Revision, File string
	Size                 int64
	SHA256               string
}

// Default is small enough for a laptop, calls tools, and knows Chinese. The file is its publisher's own.
var Default = Weights{
	Title: "Qwen3 4B", Licence: "Apache-2.0",
	Repo: "Qwen/Qwen3-4B-GGUF", Revision: "bc640142c66e1fdd12af0bd68f40445458f3869b", File: "Qwen3-4B-Q4_K_M.gguf",
	Size: 2_497_280_256, SHA256: "7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5",
}

// Path is where the file is kept in a folder of models.
func (w Weights) Path(dir string) string { return filepath.Join(dir, w.File) }

// IsIn goes by the size alone: a download gets its name only after its hash has been checked.
func (w Weights) IsIn(dir string) bool {
	info, err := os.Stat(w.Path(dir))
	return err == nil && info.Size() == w.Size
}

func (w Weights) String() string {
	return fmt.Sprintf("%s (%s, %s licence)", w.Title, gigabytes(w.Size), w.Licence)
}

func gigabytes(n int64) string { return fmt.Sprintf("%.1f GB", float64(n)/1e9) }

// CheckFile tells in one sentence what llama-server would bury in its log.
func CheckFile(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no model file %s; correct --model", path)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	magic := make([]byte, 4)
	if _, err := io.ReadFull(file, magic); err != nil || string(magic) != "GGUF" {
		return fmt.Errorf("%s is not a GGUF model; it may be a web page or a Git LFS pointer, so download it again", path)
	}
	return nil
}
