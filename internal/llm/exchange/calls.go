package exchange

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cc4u/internal/llm"
)

// addCall appends a call in a form that any API would take back, whatever was wrong with it.
func addCall(r *llm.Reply, call *Part, history []*llm.Message) {
	block := call.Block
	block.ID, block.Name = uniqueID(call.ID, history, r.Blocks), cmp.Or(call.Name, "unnamed")
	var input bytes.Buffer
	if err := json.Compact(&input, []byte(cmp.Or(call.Body(), "{}"))); err == nil && input.Bytes()[0] == '{' && !call.Cut {
		block.Input = readable(input.Bytes())
	} else {
		block.Input = json.RawMessage("{}")
		r.Unusable = append(r.Unusable, block.ID)
	}
	if call.Extra != "" { // as thinking, it is dropped when another model takes over
		r.Blocks = append(r.Blocks, llm.Block{Kind: llm.KindRedacted, Name: llm.ThoughtOfCall, ID: block.ID, Data: call.Extra})
	}
	r.Blocks = append(r.Blocks, block)
}

var escapes = regexp.MustCompile(`\\\\|(\\u[[:xdigit:]]{4})+`) // the first keeps an escaped backslash from starting one

// readable spells out the text that some servers send as \u escapes, since the user may be asked to approve it.
func readable(input []byte) []byte {
	needsEscape := func(r rune) bool {
		return r <= unicode.MaxASCII || r == unicode.ReplacementChar || !unicode.IsGraphic(r)
	}
	return escapes.ReplaceAllFunc(input, func(run []byte) []byte {
		var text string
		if json.Unmarshal(fmt.Appendf(nil, `"%s"`, run), &text) != nil || strings.ContainsFunc(text, needsEscape) {
			return run
		}
		return []byte(text)
	})
}

// uniqueID stands in for local servers that leave IDs out or repeat them.
func uniqueID(id string, history []*llm.Message, siblings []llm.Block) string {
	taken := func(blocks []llm.Block) bool {
		return slices.ContainsFunc(blocks, func(b llm.Block) bool { return b.ID == id })
	}
	if id == "" || taken(siblings) || slices.ContainsFunc(history, func(m *llm.Message) bool { return taken(m.Blocks) }) {
		return "call_" + rand.Text()
	}
	return id
}

// PortableID replaces another provider's call ID with one that is short and plain, and the same every time.
func PortableID(id string) string {
	sum := sha256.Sum256([]byte(id))
	return fmt.Sprintf("call_%x", sum[:12])
}
