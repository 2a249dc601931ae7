package model

import (
	"html"
	"net/url"
	"strings"

	"cc4u/internal/textfile"
	"cc4u/internal/unity/project"
)

var (
	styleFunction = lazyRegexp(`^(url|resource|@import)\s*\(?\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^"'()\s;]*)\s*\))`)
	uxmlAttribute = lazyRegexp(`^([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	urlGUID       = lazyRegexp(`\bguid=([0-9a-fA-F]{32})`)
)

// styleRefs finds the URLs and resources of a UXML file or a style sheet.
func styleRefs(f *File) []PathRef {
	text := textfile.String(f.Data)
	if project.Ext(f.Path) != ".uxml" {
		return styleFunctions(withoutSpans(text, "/*", "*/"), 1)
	}
	var refs []PathRef
	text = withoutSpans(text, "<!--", "-->")
	for equals := range offsetsOf(text, "=") {
		start := strings.LastIndexAny(strings.TrimRight(text[:equals], " \t"), " \t\r\n") + 1
		value := strings.TrimLeft(text[equals+1:], " \t\"'")
		if name := strings.TrimSpace(text[start:equals]); name != "src" && name != "path" && name != "style" && !strings.HasPrefix(value, "project://") {
			continue
		}
		if match := uxmlAttribute().FindStringSubmatch(text[start:]); match != nil {
			tag := strings.Fields(text[strings.LastIndexByte(text[:start], '<')+1 : equals])[0]
			refs = append(refs, attributeRefs(tag[strings.IndexByte(tag, ':')+1:], match[1], html.UnescapeString(match[2]+match[3]), lineAt(text, start))...)
		}
	}
	return refs
}

func attributeRefs(tag, name, value string, line int) []PathRef {
	loads := tag == "Template" || tag == "Style"
	switch {
	case name == "style":
		return styleFunctions(value, line)
	case name == "path" && loads:
		return []PathRef{{Lookup: ByStyleResource, Line: line, Via: name, Text: value}}
	case name == "src" && loads, strings.HasPrefix(value, "project://"):
		return urlRef(name, value, line)
	}
	return nil
}

func styleFunctions(text string, firstLine int) (refs []PathRef) {
	for _, name := range []string{"url", "resource", "@import"} {
		for at := range offsetsOf(text, name) {
			match := styleFunction().FindStringSubmatch(text[at:])
			if match == nil {
				continue
			}
			value, line := match[2]+match[3]+match[4], firstLine-1+lineAt(text, at)
			if name != "resource" {
				refs = append(refs, urlRef(name, value, line)...)
			} else if value != "" {
				refs = append(refs, PathRef{Lookup: ByStyleResource, Line: line, Via: name, Text: value})
			}
		}
	}
	return refs
}

// urlRef has a text that starts with a slash if the path is from the project. Other schemes than its own give nothing.
func urlRef(via, address string, line int) []PathRef {
	address, _, _ = strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	if rest, ok := strings.CutPrefix(address, "project:"); ok {
		if address = rest; strings.HasPrefix(rest, "//") {
			_, address, _ = strings.Cut(rest[2:], "/")
			address = "/" + address
		}
	}
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	r := PathRef{Lookup: ByURL, Line: line, Via: via, Text: address}
	if match := urlGUID().FindStringSubmatch(query); match != nil {
		r.GUID = strings.ToLower(match[1])
	}
	if strings.Contains(address, ":") || strings.HasPrefix(address, "/Library/") || address+r.GUID == "" {
		return nil
	}
	return []PathRef{r}
}

// withoutSpans blanks the comments of a language that has one kind.
func withoutSpans(source, opener, closer string) string {
	text := []byte(source)
	for from := 0; ; {
		at := strings.Index(source[from:], opener)
		if at < 0 {
			return project.Text(text)
		}
		from += at
		from += blank(text[from:], source[from:], closer)
	}
}
