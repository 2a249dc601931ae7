package llmtest

import (
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"strings"
)

const (
	maxMarks        = 4
	lookBack        = 20 // blocks
	minCachedTokens = 1024
)

// prompt is a request as the cache and thinking signatures see it: one series of blocks.
type prompt struct {
	prefixes []prefix // one after each block
	marks    []int    // indexes into prefixes
	bytes    int
	// A signature covers all that is not thinking, since thinking may be removed from the start.
	binding, whole hash.Hash64
	lastThought    string
}

type prefix struct {
	hash   uint64
	tokens int
}

func (p *prompt) read(r *Request, bindThinking bool) error {
	p.binding, p.whole = fnv.New64a(), fnv.New64a()
	fmt.Fprint(p.whole, r.Model)
	for _, t := range r.Tools {
		p.add("tool", mustJSON(t), false)
	}
	for i, m := range append([]Message{{"system", r.System}}, r.Messages...) {
		for _, b := range m.Content {
			if bindThinking && b.isThinking() && !p.accepts(b) {
				return fmt.Errorf("messages.%d: Invalid `signature` in `thinking` block", i-1)
			}
			if b.Cache != nil {
				p.marks = append(p.marks, len(p.prefixes))
			}
			b.Cache = nil
			p.add(m.Role, mustJSON(b), b.isThinking())
		}
	}
	if len(p.marks) > maxMarks {
		return errors.New("more than four blocks have cache_control")
	}
	return nil
}

func (p *prompt) add(section, block string, thinking bool) {
	p.bytes += len(block)
	data := []byte(section + block)
	p.whole.Write(data)
	if !thinking {
		p.binding.Write(data)
	}
	p.prefixes = append(p.prefixes, prefix{p.whole.Sum64(), p.bytes / 4})
}

// sign binds a thought to its own text, to the prompt so far and to the thought before it.
func (p *prompt) sign(text, id string) string {
	signature := fmt.Sprintf("%s.%s.%s", p.seal(text), p.lastThought, id)
	p.lastThought = id
	return signature
}

func (p *prompt) seal(text string) string {
	h := fnv.New64a()
	fmt.Fprint(h, p.binding.Sum64(), text)
	return fmt.Sprintf("%x", h.Sum64())
}

// accepts allows thinking to be missing from the start, but no gap and no change before it.
func (p *prompt) accepts(b Block) bool {
	text, signature := "", b.Data
	if b.Type == "thinking" {
		text, signature = *b.Thinking, *b.Signature
	}
	parts := strings.Split(signature, ".")
	if len(parts) != 3 || parts[0] != p.seal(text) || (p.lastThought != "" && parts[1] != p.lastThought) {
		return false
	}
	p.lastThought = parts[2]
	return true
}

// Usage is how a request's input was billed.
type Usage struct{ Input, CacheRead, CacheWrite int }

// Billed is the input in tokens of the full price, at Anthropic's usual ratios.
func (u Usage) Billed() float64 {
	return float64(u.Input) + 0.1*float64(u.CacheRead) + 1.25*float64(u.CacheWrite)
}

// cache holds the prefixes that were marked. Nothing expires.
type cache map[uint64]bool

func (c cache) charge(r *Request) Usage {
	var read, cached int
	for _, mark := range r.prompt.marks {
		for _, p := range r.prompt.prefixes[max(0, mark+1-lookBack) : mark+1] {
			if c[p.hash] {
				read = max(read, p.tokens)
			}
		}
	}
	for _, mark := range r.prompt.marks {
		if p := r.prompt.prefixes[mark]; p.tokens >= minCachedTokens {
			c[p.hash], cached = true, p.tokens
		}
	}
	return Usage{Input: r.Tokens() - cached, CacheRead: read, CacheWrite: cached - read}
}
