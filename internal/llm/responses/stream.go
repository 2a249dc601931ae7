package responses

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"cc4u/internal/llm"
	"cc4u/internal/llm/exchange"
)

// decoder implements exchange.Decoder.
type decoder struct {
	items   []*partialItem
	refused bool
}

type partialItem struct {
	*exchange.Part
	index        *exchange.Int
	summaryIndex exchange.Int
	done         bool
}

func (d *decoder) Decode(draft *exchange.Draft, frame exchange.Frame) (last bool, err error) {
	var e event
	if err := frame.Decode(&e); err != nil {
		return false, err
	}
	name, isEvent := strings.CutPrefix(cmp.Or(e.Type, frame.Event), "response.")
	switch {
	case !isEvent && e.Output != nil:
		return true, d.finish(draft, e.response, cmp.Or(string(e.Status), "completed"))
	case !isEvent:
		return false, exchange.ErrForeignFrame
	}
	switch name {
	case "output_item.added":
		d.start(draft, e.Index, e.Item.Value)
	case "output_item.done":
		d.complete(draft, e.Index, e.Item.Value)
	case "output_text.delta", "refusal.delta":
		d.refused = d.refused || name == "refusal.delta"
		draft.Write(d.itemOf(draft, e.Index, outputItem{Type: "message", ID: e.ItemID}).Part, string(e.Delta))
	case "reasoning_summary_text.delta", "reasoning_text.delta":
		item := d.itemOf(draft, e.Index, outputItem{Type: "reasoning", ID: e.ItemID})
		if item.summaryIndex != e.SummaryIndex {
			item.summaryIndex, e.Delta = e.SummaryIndex, "\n\n"+e.Delta
		}
		draft.Write(item.Part, string(e.Delta))
	case "function_call_arguments.delta", "function_call_arguments.done":
		call := d.itemOf(draft, e.Index, outputItem{Type: "function_call", ID: e.ItemID})
		draft.Write(call.Part, string(e.Delta))
		draft.Complete(call.Part, string(e.Arguments))
	case "completed", "done", "incomplete", "cancelled":
		return true, d.finish(draft, e.Response.Value, cmp.Or(string(e.Response.Value.Status), name))
	case "failed":
		count(draft, e.Response.Value)
		return true, failureOf(frame)
	}
	return false, nil
}

func (d *decoder) End(draft *exchange.Draft) error {
	if draft.Stop == "" {
		return exchange.ErrEndedEarly
	}
	if d.refused {
		draft.Stop = llm.StopRefusal
	}
	for _, item := range d.items {
		item.Cut = item.Cut || (!item.done && item.Body() == "")
	}
	draft.Parts = slices.DeleteFunc(draft.Parts, func(p *exchange.Part) bool { return p.IsThinking() && p.Data == "" && p.Body() == "" })
	return nil
}

func failureOf(frame exchange.Frame) error {
	var e struct {
		Response struct{ Error *json.RawMessage }
	}
	if json.Unmarshal(frame.Data, &e) != nil || e.Response.Error == nil {
		return errors.New("it failed, and gave no reason")
	}
	return exchange.Frame{Data: *e.Response.Error}.Refusal()
}

// finish takes the items from the response itself only where the events left some out.
func (d *decoder) finish(draft *exchange.Draft, r response, status string) error {
	count(draft, r)
	if len(r.Output) > len(d.items) || slices.ContainsFunc(d.items, func(item *partialItem) bool { return !item.done }) {
		for i, item := range r.Output {
			d.complete(draft, new(exchange.Int(i)), item)
		}
	}
	switch status {
	case "completed", "done":
		return draft.SetStop("stop")
	case "incomplete":
		if err := draft.SetStop(cmp.Or(r.Incomplete.Value.Reason, "length")); err != nil || draft.Stop.Cut() {
			return err
		}
		status += ": " + r.Incomplete.Value.Reason
	}
	return errors.New("its status is " + status)
}

func count(draft *exchange.Draft, r response) {
	u := r.Usage.Value
	draft.SetUsage(u.Input, u.Output, u.Details.Value, u.Cost)
}

// kindOf is empty for an item that cc4u never asks for.
func kindOf(item outputItem) llm.Kind {
	switch item.Type {
	case "message":
		return llm.KindText
	case "reasoning":
		return llm.KindThinking
	case "function_call":
		return llm.KindToolUse
	}
	return ""
}

func (d *decoder) start(draft *exchange.Draft, index *exchange.Int, item outputItem) *partialItem {
	b := llm.Block{Kind: kindOf(item), ItemID: string(item.ID), ID: string(item.CallID), Name: item.Name, Phase: item.Phase}
	if b.Kind == llm.KindThinking {
		b.Name = llm.ThoughtItem
	}
	d.items = append(d.items, &partialItem{Part: draft.Add(b), index: index})
	return d.items[len(d.items)-1]
}

// itemOf finds an item or starts it. Some gateways change its ID from event to event, and some leave out its index.
func (d *decoder) itemOf(draft *exchange.Draft, index *exchange.Int, item outputItem) *partialItem {
	var byPlace *partialItem
	for _, known := range slices.Backward(d.items) {
		switch {
		case known.Kind != kindOf(item):
		case item.ID != "" && known.ItemID == string(item.ID), item.CallID != "" && known.ID == string(item.CallID):
			return known
		case byPlace != nil, item.CallID != "" && known.ID != "":
		case index == nil || known.index == nil:
			if !known.done {
				byPlace = known
			}
		case *known.index == *index:
			byPlace = known
		}
	}
	if byPlace != nil {
		return byPlace
	}
	return d.start(draft, index, item)
}

// complete takes an item's final form. Only that has its whole encrypted content.
func (d *decoder) complete(draft *exchange.Draft, index *exchange.Int, item outputItem) {
	p := d.itemOf(draft, index, item)
	if p.done {
		return
	}
	p.done, p.ItemID = true, cmp.Or(string(item.ID), p.ItemID)
	switch p.Kind {
	case llm.KindText:
		p.Phase = cmp.Or(item.Phase, p.Phase)
		d.refused = d.refused || slices.ContainsFunc(item.Content, func(part outputPart) bool { return part.Refusal != "" })
		draft.Complete(p.Part, item.Content.join(""))
	case llm.KindToolUse:
		p.ID, p.Name, p.Cut = cmp.Or(string(item.CallID), p.ID), cmp.Or(item.Name, p.Name), item.Status == "incomplete"
		draft.Complete(p.Part, string(item.Arguments))
	case llm.KindThinking:
		draft.Complete(p.Part, cmp.Or(item.Summary.join("\n\n"), item.Content.join("")))
		if item.Encrypted != "" || len(item.Content) > 0 { // otherwise the server would look it up, and it stored nothing
			stored := reasoningItem{"reasoning", p.ItemID, append([]outputPart{}, item.Summary...), item.Content, item.Encrypted}
			data, _ := exchange.Marshal(stored) // strings always encode
			p.Data = string(data)
		}
	}
}

func (p outputParts) join(separator string) string {
	texts := make([]string, len(p))
	for i, part := range p {
		texts[i] = part.Text + part.Refusal
	}
	return strings.Join(texts, separator)
}
