package exchange

import (
	"cmp"
	"math"
	"strconv"

	"cc4u/internal/llm"
)

// CachedTokens are the parts of the input that OpenAI's formats count apart.
type CachedTokens struct {
	Read    Int `json:"cached_tokens"`
	Written Int `json:"cache_write_tokens"`
}

// SetUsage takes counts whose input includes the cached tokens. The cost is dollars from OpenRouter, and other shapes elsewhere.
func (d *Draft) SetUsage(input, output Int, cached CachedTokens, cost String) {
	if input == 0 {
		return
	}
	d.Usage = llm.Usage{
		Input: int(max(0, input-cached.Read-cached.Written)), Output: int(output),
		CacheRead: int(cached.Read), CacheWrite: int(cached.Written),
	}
	if dollars, err := strconv.ParseFloat(string(cost), 64); err == nil && dollars > 0 && !math.IsInf(dollars, 0) {
		d.Usage.Cost.USD = dollars
	}
}

// pricedUsage is an estimate where the server has begun to answer but counted nothing, as in many a reply that breaks off.
func (d *Draft) pricedUsage() llm.Usage {
	switch u := d.Usage; {
	case d.received == 0, u.Cost.USD > 0 && u.AllInput() > 0:
		return u
	case u.AllInput() == 0:
		return d.req.Model.Priced(llm.Usage{Input: estimateInput(d.req), Output: cmp.Or(u.Output, d.written/llm.BytesPerToken)})
	}
	return d.req.Model.Priced(d.Usage)
}

func estimateInput(req *llm.Request) int {
	tokens := llm.Estimate(req.System)
	for _, t := range req.Tools {
		tokens += llm.Estimate(t.Description) + len(t.Schema)/llm.BytesPerToken
	}
	for _, m := range req.Messages {
		tokens += llm.EstimateBlocks(m.Blocks)
	}
	return tokens
}
