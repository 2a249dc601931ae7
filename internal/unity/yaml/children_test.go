package yaml

import (
	"strings"
	"testing"
)

func TestEveryItemOfALongArrayIsFound(t *testing.T) {
	for _, size := range []int{1, fewChildren, fewChildren + 1, 50_000} {
		file, err := ParseMeta("a", "items:\n"+strings.Repeat("- 1\n", size)+"next: 2\n")
		if err != nil {
			t.Fatal(err)
		}
		items, position := file.Docs[0].Body.Get("items"), 0
		for item := range items.Children() {
			found, at := items.ChildAt(item.Span().Start)
			after, _ := items.ChildAt(item.Span().End)
			if found != item || at != position || items.At(position) != item || after.Exists() {
				t.Fatalf("item %d of %d was found at %d", position, size, at)
			}
			position++
		}
		if items.At(size).Exists() {
			t.Errorf("%d items have one more", size)
		}
	}
}
