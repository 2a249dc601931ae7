package search

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"cc4u/internal/textfile"
)

// Query says what to look for.
type Query struct {
	Pattern   *Pattern
	Context   int               // lines to keep on each side of a match
	FirstOnly bool              // one match for each file is enough
	Limit     int               // lines wanted in all
	Encoding  textfile.Encoding // of files that have no BOM and are not valid UTF-8
	// CheckUTF8 asks for File.Undecoded, which costs a pass over every file.
	CheckUTF8 bool
}

// File is the outcome of searching one file.
type File struct {
	Path      string
	Lines     []Line
	Undecoded bool // its encoding is unknown, so only ASCII could match
	Err       error
}

// Line is a match, or context for one.
type Line struct {
	Number int
	Text   string // a long line is cut to the part around its match
	Match  bool
}

// Grep searches paths and returns, in their order, the files with something to report.
// It stops at the file that takes it past q.Limit lines, so more than that means there may be others.
func Grep(ctx context.Context, paths []string, q Query) ([]File, error) {
	var (
		wg           conc.WaitGroup
		taken, found atomic.Int64
		files        = make([]File, len(paths))
	)
	for range min(runtime.GOMAXPROCS(0), len(paths)) {
		wg.Go(func() {
			s := scanner{query: q}
			// Files are taken in order and always finished, so stopping early leaves no gap.
			for found.Load() <= int64(q.Limit) && ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(paths) {
					return
				}
				files[i] = s.search(ctx, paths[i])
				found.Add(int64(len(files[i].Lines)))
			}
		})
	}
	wg.Wait()

	var reported []File
	lines := 0
	for _, f := range files {
		if lines <= q.Limit && (len(f.Lines) > 0 || f.Undecoded || f.Err != nil) {
			reported = append(reported, f)
			lines += len(f.Lines)
		}
	}
	return reported, ctx.Err()
}
