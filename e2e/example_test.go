package e2e

import (
	"os"
	"testing"
)

// exampleWorld is newWorld with a copy of the example Unity project as its folder.
func exampleWorld(t testing.TB, replies ...reply) *world {
	w := newWorld(t, replies...)
	must(t, os.CopyFS(w.dir, os.DirFS("../examples")))
	return w
}
