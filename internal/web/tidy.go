package web

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// These keep a small page from becoming a huge text.
const (
	maxCells  = 200_000 // of all tables together, once they are filled out to rectangles
	maxIndent = 8       // lists and quotations, one inside the other
)

// tidier prepares a document for conversion.
type tidier struct {
	title     string
	base      *url.URL
	cells     int
	linkBytes int
}

// tidy removes what is no content, makes links absolute, and flattens what would take too much room.
func (t *tidier) tidy(n *html.Node, indent int) {
	if n.Type == html.ElementNode {
		switch n.Data {
		case "nav", "svg", "template", "select":
			n.Parent.RemoveChild(n)
			return
		case "title":
			if t.title == "" && n.FirstChild != nil {
				t.title = strings.TrimSpace(n.FirstChild.Data)
			}
		case "blockquote", "ul", "ol":
			if indent++; indent > maxIndent {
				n.Data = "div"
			}
		case "table":
			if t.cells += cellsOf(n); t.cells > maxCells {
				n.Data = "div"
			}
		}
		t.resolveLinks(n)
	}
	for _, child := range slices.Collect(n.ChildNodes()) {
		t.tidy(child, indent)
	}
}

// resolveLinks drops what leads to no site, such as an inline image.
func (t *tidier) resolveLinks(n *html.Node) {
	for i, a := range n.Attr {
		if a.Key != "href" && a.Key != "src" {
			continue
		}
		if n.Attr[i].Val = ""; t.linkBytes > maxBytes {
			continue
		}
		target, err := t.base.Parse(strings.TrimSpace(a.Val))
		if err != nil || target.Host == "" {
			continue
		}
		n.Attr[i].Val = target.String()
		t.linkBytes += len(n.Attr[i].Val)
		if n.Data == "base" {
			t.base = target
		}
	}
}

// cellsOf errs on the high side, and stops counting past maxCells.
func cellsOf(table *html.Node) int {
	var rows, width, widest, spanned int64
	for n := range table.Descendants() {
		switch {
		case n.Type != html.ElementNode:
		case n.Data == "tr":
			rows, width = rows+1, 0
		case n.Data == "td" || n.Data == "th":
			across := span(n, "colspan")
			width, spanned = width+across, spanned+across*(span(n, "rowspan")-1)
			widest = max(widest, width)
		}
		if rows*widest+spanned > maxCells {
			return maxCells + 1
		}
	}
	return int(rows*widest + spanned)
}

func span(cell *html.Node, key string) int64 {
	for _, a := range cell.Attr {
		if a.Key == key {
			n, _ := strconv.ParseInt(strings.TrimSpace(a.Val), 10, 32) // too large a number gives the largest
			return max(n, 1)
		}
	}
	return 1
}
