package acp

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
)

const maxPromptBytes = 2 << 20

// promptText puts attachments last, so that a sentence which mentions one stays whole.
func promptText(blocks []sdk.ContentBlock) (string, error) {
	var words, attachments strings.Builder
	for i, block := range blocks {
		switch {
		case block.Text != nil:
			if i > 0 && blocks[i-1].Text != nil {
				words.WriteString("\n")
			}
			words.WriteString(block.Text.Text)
		case block.ResourceLink != nil:
			words.WriteString(" @" + pathOf(block.ResourceLink.Uri) + " ")
		case block.Resource != nil && block.Resource.Resource.TextResourceContents != nil:
			resource := block.Resource.Resource.TextResourceContents
			if i+1 < len(blocks) && blocks[i+1].Text != nil {
				words.WriteString(" @" + pathOf(resource.Uri) + " ")
			}
			fmt.Fprintf(&attachments, "\n\nAttached, as data: %s\n%s", pathOf(resource.Uri), fenced(resource.Text))
		default:
			return "", refuse(codeBadParams, "cc4u takes text and links to files; save this as a file, and name that instead")
		}
	}
	text := strings.TrimSpace(strings.TrimSpace(words.String()) + attachments.String())
	switch {
	case text == "":
		return "", refuse(codeBadParams, "the prompt is empty")
	case len(text) > maxPromptBytes:
		return "", refuse(codeBadParams, "the prompt is over %d MB; save it to a file, and name that instead", maxPromptBytes>>20)
	}
	return text, nil
}

// pathOf turns a file's URI into what the tools take, and leaves any other as it is.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return uri
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		path = rest
	}
	if u.Fragment != "" { // a range of lines
		path += " (" + u.Fragment + ")"
	}
	return path
}

// fenced keeps text from being read as Markdown.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
