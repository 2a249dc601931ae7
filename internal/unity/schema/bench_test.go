package schema

import (
	"path/filepath"
	"testing"

	"cc4u/internal/unity/corpustest"
)

// BenchmarkScripts sets what the first question to a set costs against just reading every script, and against parsing them all.
func BenchmarkScripts(b *testing.B) {
	for _, root := range corpustest.Roots(b) {
		snapshot := corpustest.Scan(b, root)
		for name, work := range map[string]func(*Set){
			"read": func(*Set) { _ = snapshot.EachScript(b.Context(), func(string, []byte) {}) },
			"find": func(set *Set) { set.Named("Player") },
			"load": func(set *Set) { _ = set.Load(b.Context()) },
			"resolve all": func(set *Set) {
				for _, path := range set.scripts.ownPaths() {
					set.File(path).Fields()
				}
			},
		} {
			b.Run(filepath.Base(root)+"/"+name, func(b *testing.B) {
				for b.Loop() {
					work(New(snapshot))
				}
			})
		}
	}
}
