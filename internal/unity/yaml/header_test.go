package yaml

import (
	"slices"
	"strings"
	"testing"
)

func TestSkimFindsTheDocumentsThatParseDoes(t *testing.T) {
	const docs = "--- !u!1 &1\nGameObject:\n  m_Name: --- !u!1 &9\n  note: '!u!'\n--- !u!4 &-2 stripped\nTransform:\n  x: 1"
	for _, text := range []string{head + docs, docs, bom + docs, strings.ReplaceAll(head+docs, "\n", "\r\n")} {
		file, err := Parse("A.prefab", text)
		if err != nil {
			t.Fatal(err)
		}
		var headers []Header
		var texts []string
		for header, doc := range Skim(text) {
			headers, texts = append(headers, header), append(texts, doc)
		}
		if !slices.Equal(headers, []Header{{1, 1, false}, {4, -2, true}}) || !slices.Equal(texts, []string{file.Docs[0].Text(), file.Docs[1].Text()}) {
			t.Errorf("%q is skimmed as %v, %q", text, headers, texts)
		}
	}
}

func TestANodeOfAScratchsEarlierFileIsNeverMisread(t *testing.T) {
	var scratch Scratch
	first, _ := scratch.Parse("A.asset", object("  a: 1\n"))
	kept := first.Docs[0].Body.Get("a").Raw()
	second, _ := scratch.Parse("B.asset", object("  b: 2\n"))
	if got := second.Docs[0].Body.Get("b").Raw(); kept != "1" || got != "2" {
		t.Errorf("the values are %q and %q", kept, got)
	}
	defer func() {
		if recover() == nil {
			t.Error("a node of the first file can still be read")
		}
	}()
	first.Docs[0].Body.Get("a")
}
