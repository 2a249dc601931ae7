package local

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	content = bytes.Repeat([]byte("GGUF 0123456789\n"), 1000)
	tiny    = Weights{Title: "Tiny", Repo: "us/tiny", Revision: "abc", File: "tiny.gguf", Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}
)

// download serves one try the way Hugging Face does, through a redirect.
func download(t *testing.T, dir string, storage http.HandlerFunc) (notices []string, err error) {
	mux := http.NewServeMux()
	mux.Handle("/mirror/us/tiny/resolve/abc/tiny.gguf", http.RedirectHandler("/storage", http.StatusFound))
	mux.Handle("/storage", storage)
	server := httptest.NewServer(mux)
	defer server.Close()
	hub, _ := url.Parse(server.URL + "/mirror/")
	err = tiny.Download(t.Context(), hub, dir, func(text string) { notices = append(notices, text) })
	return notices, err
}

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = w.Write(content[:4000])
}

func TestBrokenDownloadIsFinishedLater(t *testing.T) {
	for name, storage := range map[string]http.HandlerFunc{
		"by resuming": func(w http.ResponseWriter, r *http.Request) {
			if got := r.Header.Get("Range"); got != "bytes=4000-" {
				t.Errorf("Range = %q", got)
			}
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		},
		"by a server that can't resume": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			loginPage := func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") }
			for _, fault := range []http.HandlerFunc{breakOff, loginPage, http.NotFound} {
				if _, err := download(t, dir, fault); err == nil || !strings.Contains(err.Error(), "to resume") || tiny.IsIn(dir) {
					t.Fatalf("a failed download gave %v", err)
				}
			}
			notices, err := download(t, dir, storage)
			if got, _ := os.ReadFile(tiny.Path(dir)); err != nil || !bytes.Equal(got, content) {
				t.Fatalf("got %d bytes, and %v", len(got), err)
			}
			if !slices.ContainsFunc(notices, func(text string) bool { return strings.Contains(text, "100%") }) {
				t.Errorf("progress: %q", notices)
			}
		})
	}
}

func TestWrongFileIsNotKept(t *testing.T) {
	dir := t.TempDir()
	_, err := download(t, dir, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.ToLower(content)) })
	if err == nil || !strings.Contains(err.Error(), "SHA-256 differs") {
		t.Errorf("error = %v", err)
	}
	if _, err := os.Stat(tiny.Path(dir) + ".part"); err == nil || tiny.IsIn(dir) {
		t.Error("the file was kept")
	}
}
