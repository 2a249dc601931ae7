package search

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// There the agent's loop makes it the error of one call. In a worker it would end the process.
func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("text\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "nil pointer") {
			t.Errorf("recovered %s", cause)
		}
	}()
	_, _ = Grep(t.Context(), []string{path}, Query{Pattern: nil})
}
