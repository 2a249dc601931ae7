package acp

import (
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/textfile"
)

const unifiedHeader = "--- "

// diffContent gives an IDE each hunk as the text before and after. The window gets the diff itself, in callMeta.
func (p *peer) diffContent(path, diff string) (content []sdk.ToolCallContent) {
	if p.extended.Load() || diff == "" {
		return nil
	}
	if !strings.HasPrefix(diff, unifiedHeader) { // a scene's, by object and property
		return []sdk.ToolCallContent{p.verbatim(diff)}
	}
	for _, hunk := range strings.Split(diff, "\n@@ ")[1:] {
		ranges, body, _ := strings.Cut(hunk+"\n", "\n")
		before, after := side(body, '-'), side(body, '+')
		if strings.HasPrefix(ranges, "-0,0 ") && before == "" {
			content = append(content, sdk.ToolDiffContent(path, after))
		} else {
			content = append(content, sdk.ToolDiffContent(path, after, before))
		}
	}
	if strings.HasSuffix(diff, "\n"+textfile.DiffIsCut) {
		content = append(content, sdk.ToolContent(sdk.TextBlock(textfile.DiffIsCut)))
	}
	return content
}

// side returns the lines of a hunk that have the mark, or are context.
func side(hunk string, mark byte) string {
	var text []byte
	kept := false
	for line := range strings.Lines(hunk) {
		if kept && line[0] == '\\' { // "No newline at end of file"
			text = text[:len(text)-1]
		}
		if kept = line[0] == ' ' || line[0] == mark; kept {
			text = append(text, line[1:]...)
		}
	}
	return string(text)
}
