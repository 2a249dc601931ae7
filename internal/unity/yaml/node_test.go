package yaml

import "testing"

func TestAQuotedKeyIsFoundByItsText(t *testing.T) {
	file, err := ParseMeta("a.meta", "'it''s: 1': a\n\"\\u4F60\": b\n'm[0]': c\n")
	if err != nil {
		t.Fatal(err)
	}
	body := file.Docs[0].Body
	if got := body.Get("it's: 1").Text() + body.Get("你").Text() + body.Get("m[0]").Text(); got != "abc" {
		t.Errorf("found %q, want abc", got)
	}
}
