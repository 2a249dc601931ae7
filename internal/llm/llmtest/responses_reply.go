package llmtest

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

func (r Reply) streamResponses(w io.Writer, req *Request) {
	send(w, "response.created", `,"response":{"status":"in_progress","error":null,"output":[],"usage":null}`)
	var items []string
	size := 0
	for i, part := range r.Parts {
		last := i == len(r.Parts)-1
		fields := fmt.Sprintf(`,"output_index":%d`, i)
		first, second := part.halves()
		pieces, status := []string{first, second}, "completed"
		if last && (r.Fault != NoFault || r.Stop == "max_tokens") {
			runes := []rune(part.body)
			pieces, status, part.body = pieces[:1], "incomplete", string(runes[:len(runes)/2])
		}
		delta := r.deltaEvent(req, part)
		send(w, "response.output_item.added", `%s,"item":%s`, fields, r.item(req, i, "", "in_progress"))
		for _, piece := range pieces {
			if delta != "" {
				send(w, delta, `%s,"item_id":%q,"delta":%s`, fields, r.itemID(req, i), piece)
			}
		}
		if last && r.Fault != NoFault {
			return
		}
		items, size = append(items, r.item(req, i, part.body, status)), size+len(part.body)
		send(w, "response.output_item.done", `%s,"item":%s`, fields, items[i])
	}
	status, details := "completed", "null"
	if r.Stop == "max_tokens" {
		status, details = "incomplete", `{"reason":"max_output_tokens"}`
	} else if r.Stop == "refusal" && !slices.ContainsFunc(r.Parts, func(p Part) bool { return p.kind == "text" }) {
		status, details = "incomplete", `{"reason":"content_filter"}`
	}
	send(w, "response."+status, `,"response":{"status":%q,"error":null,"incomplete_details":%s,"output":[%s],`+
		`"usage":{"input_tokens":%d,"input_tokens_details":{"cached_tokens":%d},"output_tokens":%d}}`,
		status, details, strings.Join(items, ","), req.Tokens(), req.Usage.CacheRead, size/4+1)
}

func (r Reply) deltaEvent(req *Request, p Part) string {
	switch {
	case p.kind == "tool_use":
		return "response.function_call_arguments.delta"
	case p.kind == "text" && r.Stop == "refusal":
		return "response.refusal.delta"
	case p.kind == "text":
		return "response.output_text.delta"
	case p.kind == "thinking" && req.Responses.Reasoning != nil && req.Responses.Reasoning.Summary != "":
		return "response.reasoning_summary_text.delta"
	}
	return ""
}

// itemID is empty past the last part.
func (r Reply) itemID(req *Request, i int) string {
	if i == len(r.Parts) {
		return ""
	}
	prefix := map[string]string{"text": "msg", "tool_use": "fc"}[r.Parts[i].kind]
	id := fmt.Sprintf("%s_%d_%d", cmp.Or(prefix, "rs"), req.serial, i)
	if prefix != "" && i > 0 && strings.HasSuffix(r.Parts[i-1].kind, "thinking") {
		id += afterReasoning
	}
	return id
}

func (r Reply) item(req *Request, i int, body, status string) string {
	p, id := r.Parts[i], r.itemID(req, i)
	switch p.kind {
	case "tool_use":
		return fmt.Sprintf(`{"type":"function_call","id":%q,"status":%q,"call_id":%q,"name":%q,"arguments":%s}`,
			id, status, cmp.Or(p.id, fmt.Sprintf("call_%d_%d", req.serial, i)), p.name, mustJSON(body))
	case "text":
		phase, content := "final_answer", fmt.Sprintf(`{"type":"output_text","text":%s,"annotations":[]}`, mustJSON(body))
		if i < len(r.Parts)-1 {
			phase = "commentary"
		}
		if r.Stop == "refusal" {
			content = fmt.Sprintf(`{"type":"refusal","refusal":%s}`, mustJSON(body))
		}
		return fmt.Sprintf(`{"type":"message","id":%q,"status":%q,"role":"assistant","phase":%q,"content":[%s]}`, id, status, phase, content)
	}
	summary, encrypted := "", "null"
	if body != "" && r.deltaEvent(req, p) != "" {
		summary = fmt.Sprintf(`{"type":"summary_text","text":%s}`, mustJSON(body))
	}
	if slices.Contains(req.Responses.Include, "reasoning.encrypted_content") {
		encrypted = mustJSON(encrypt(req.Model, id, r.itemID(req, i+1)))
		if status == "in_progress" {
			encrypted = `"only the start"`
		}
	}
	return fmt.Sprintf(`{"type":"reasoning","id":%q,"status":%q,"summary":[%s],"encrypted_content":%s}`, id, status, summary, encrypted)
}
