package exchange

import (
	"slices"
	"strings"

	"cc4u/internal/llm"
)

// Draft is a reply while it arrives, in no format's terms.
type Draft struct {
	Parts []*Part
	Stop  llm.StopReason // empty until the server gives one
	Usage llm.Usage      // with a cost only where the server states it

	req           *llm.Request
	progress      func(llm.Progress)
	watch         *watch
	firstText     *Part // the only one that may begin with reasoning
	tags          thinkTags
	latest        *Part // the one last written to
	wrotePastStop bool  // some servers give a stop reason with every piece
	received      int   // bytes of frames
	written       int   // bytes of text, reasoning and arguments
}

// Part is a block whose text, thinking or input comes in pieces.
type Part struct {
	llm.Block
	Cut   bool   // the server says that the call is unfinished
	Extra string // a call's extra_content
	body  strings.Builder
}

// Body is what has been written to the part.
func (p *Part) Body() string { return p.body.String() }

func newDraft(req *llm.Request, progress func(llm.Progress), watch *watch) *Draft {
	d := &Draft{req: req, progress: progress, watch: watch}
	d.tags = thinkTags{show: d.show, expectUnopened: lastThoughtWasUnopened(req.Messages)}
	return d
}

// Add appends a part.
func (d *Draft) Add(b llm.Block) *Part {
	d.latest = &Part{Block: b}
	d.Parts = append(d.Parts, d.latest)
	return d.latest
}

// Write extends a part, and shows the piece.
func (d *Draft) Write(p *Part, more string) {
	if more == "" {
		return
	}
	if d.written == 0 {
		d.watch.modelWrote()
	}
	p.body.WriteString(more)
	d.latest, d.written, d.wrotePastStop = p, d.written+len(more), d.Stop != ""
	switch {
	case p.Kind == llm.KindThinking:
		d.tags.reasonedApart = d.tags.reasonedApart || d.firstText == nil
		d.show(llm.MoreThinking, more)
	case p.Kind != llm.KindText:
	case d.firstText == nil || d.firstText == p:
		d.firstText = p
		d.tags.write(more)
	default:
		d.tags.finish()
		d.show(llm.MoreText, more)
	}
}

// Complete gives a part its whole body, which overrules the pieces.
func (d *Draft) Complete(p *Part, whole string) {
	if rest, ok := strings.CutPrefix(whole, p.Body()); ok {
		d.Write(p, rest)
	} else if whole != "" {
		p.body.Reset()
		p.body.WriteString(whole)
	}
}

// PromptRead takes the server's word on how far the model is with the prompt.
func (d *Draft) PromptRead(p PromptProgress) { d.watch.promptRead(p) }

func (d *Draft) show(kind llm.ProgressKind, text string) {
	if text != "" {
		d.progress(llm.Progress{Kind: kind, Text: text})
	}
}

// reply keeps only what any format would take back.
func (d *Draft) reply() *llm.Reply {
	d.tags.cut = d.Stop == llm.StopMaxTokens || d.Stop == llm.StopWindowFull
	d.tags.finish()
	r := &llm.Reply{Stop: d.Stop, Usage: d.pricedUsage()}
	for _, p := range d.Parts {
		switch p.Kind {
		case llm.KindText:
			r.Blocks = append(r.Blocks, d.textBlocks(p)...)
		case llm.KindThinking, llm.KindRedacted:
			p.Text = p.Body()
			r.Blocks = append(r.Blocks, p.Block)
		case llm.KindToolUse:
			p.Cut = p.Cut || (d.Stop.Cut() && (p == d.latest || p.Body() == ""))
			addCall(r, p, d.req.Messages)
		}
	}
	// A turn may not end in thinking, and thinking that was cut has no signature.
	for len(r.Blocks) > 0 && r.Blocks[len(r.Blocks)-1].IsThinking() {
		r.Blocks = r.Blocks[:len(r.Blocks)-1]
	}
	if r.Stop == endTurn && slices.ContainsFunc(r.Blocks, func(b llm.Block) bool { return b.Kind == llm.KindToolUse }) {
		r.Stop = toolUse
	}
	return r
}

func (d *Draft) textBlocks(p *Part) (blocks []llm.Block) {
	text := p.Block
	text.Text = p.Body()
	if p == d.firstText {
		var thought llm.Block
		if thought, text.Text = d.tags.split(text.Text); thought.Text != "" {
			blocks = append(blocks, thought)
		}
	}
	if strings.TrimSpace(text.Text) != "" {
		blocks = append(blocks, text)
	}
	return blocks
}
