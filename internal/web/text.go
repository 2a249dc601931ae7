package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// textOf gives HTML as Markdown, and other text as it is.
func textOf(ctx context.Context, body []byte, contentType string, from *url.URL) (string, error) {
	sniffed := http.DetectContentType(body)
	kind, _, _ := strings.Cut(strings.ToLower(cmp.Or(contentType, sniffed)), ";")
	if !strings.HasPrefix(sniffed, "text/") && !strings.HasPrefix(kind, "text/") { // servers mislabel source files
		return "", fmt.Errorf("it is %s, which is no text", kind)
	}
	text := decode(body, contentType)
	if !strings.Contains(kind, "html") {
		return text, nil
	}
	type converted struct {
		text string
		err  error
	}
	done := make(chan converted, 1)
	go func() { // the libraries can't be interrupted
		c := converted{}
		defer func() {
			if cause := recover(); cause != nil {
				c.err = fmt.Errorf("its HTML could not be converted: %v", cause)
			}
			done <- c
		}()
		c.text, c.err = markdown(text, from)
	}()
	select {
	case c := <-done:
		return c.text, c.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// decode goes by a byte order mark, the header or a meta tag. Without these, text that is nearly all UTF-8 is taken for that.
func decode(body []byte, contentType string) string {
	encoding, name, certain := charset.DetermineEncoding(body, contentType)
	if !certain && name == "windows-1252" { // the default, where the first kilobyte tells nothing
		if valid := bytes.ToValidUTF8(body, nil); len(body)-len(valid) < utf8.UTFMax && utf8.RuneCount(valid) < len(valid) {
			return string(valid)
		}
	}
	text, _ := encoding.NewDecoder().Bytes(body) // these decoders replace what they can't read
	return strings.TrimPrefix(string(text), "\uFEFF")
}

func markdown(source string, from *url.URL) (string, error) {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", err
	}
	t := tidier{base: from}
	t.tidy(document, 0)
	tables := table.NewTablePlugin(table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal))
	c := converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled), // it is read and not rendered, so List<T> and m_Size must stay as written
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), tables),
	)
	brackets := strings.NewReplacer("&lt;", "<", "&gt;", ">") // which the base plugin escapes in any mode
	c.Register.TextTransformer(func(_ converter.Context, text string) string { return brackets.Replace(text) }, converter.PriorityLate)
	text, err := c.ConvertNode(document)
	return strings.TrimSpace(t.title + "\n\n" + string(text)), err
}
