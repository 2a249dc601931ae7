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
	details []*partialDetail
}

type partialDetail struct {
	detail
	body strings.Builder // the text or the summary
}

// add returns what there is to show. Servers that use several forms at once say the same in each.
func (t *thought) add(d *delta) string {
	var fromDetails strings.Builder
	for _, piece := range d.ReasoningDetails.Value {
		fromDetails.WriteString(t.addDetail(piece))
	}
	switch {
	case d.ReasoningContent != "":
		t.field = reasoningContentField
	case d.Reasoning != "":
		t.field = reasoningField
	case d.Content.Thinking != "":
		t.field = llm.ThoughtInText
	}
	return cmp.Or(string(cmp.Or(d.ReasoningContent, d.Reasoning, d.Content.Thinking)), fromDetails.String())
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

// block lacks the text, which the draft has.
func (t *thought) block() llm.Block {
	block := llm.Block{Kind: llm.KindThinking, Name: t.field}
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
	return block
}
