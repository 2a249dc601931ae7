package openai

import (
	"cmp"
	"encoding/json"
	"strings"

	"cc4u/internal/llm"
)

// thought gathers a reply's reasoning, in whichever form it comes.
type thought struct {
	field   string
	text    strings.Builder
	details []*partialDetail
}

type partialDetail struct {
	detail
	body strings.Builder // the text or the summary
}

// add returns what there is to show. Servers that use several forms at once say the same in each.
func (t *thought) add(d *delta) string {
	var fromDetails strings.Builder
	for _, piece := range d.ReasoningDetails {
		fromDetails.WriteString(t.addDetail(piece))
	}
	switch {
	case d.ReasoningContent != "":
		t.field = reasoningContentField
	case d.Reasoning != "":
		t.field = reasoningField
	}
	more := cmp.Or(d.ReasoningContent, d.Reasoning, fromDetails.String())
	t.text.WriteString(more)
	return more
}

// addDetail joins the pieces of a text again, since its signature is for the whole. Opaque data comes in one piece.
func (t *thought) addDetail(piece detail) string {
	var last *partialDetail
	if n := len(t.details); n > 0 {
		last = t.details[n-1]
	}
	body := *cmp.Or(piece.Text, &piece.Summary)
	if last == nil || last.Type != piece.Type || last.Index != piece.Index || piece.Data != "" || (last.Signature != "" && body != "") {
		last = &partialDetail{detail: piece}
		t.details = append(t.details, last)
	}
	last.body.WriteString(body)
	last.Signature, last.ID = cmp.Or(piece.Signature, last.Signature), cmp.Or(last.ID, piece.ID)
	return body
}

func (t *thought) block() (_ llm.Block, ok bool) {
	block := llm.Block{Kind: llm.KindThinking, Text: t.text.String(), Name: t.field}
	var details []detail
	for _, d := range t.details {
		if d.Type == "reasoning.text" {
			d.Text = new(d.body.String())
		} else {
			d.Summary = d.body.String()
		}
		details = append(details, d.detail)
	}
	if len(details) > 0 {
		data, _ := json.Marshal(details) // strings and numbers always encode
		block.Data = string(data)
	}
	return block, block.Text != "" || block.Data != ""
}
