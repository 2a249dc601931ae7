package llm

const (
	// BytesPerToken errs toward more tokens for English and code, and is about right for Chinese.
	BytesPerToken = 3

	blockTokens = 16   // the framing of a block, such as a call's id
	imageTokens = 3200 // the largest image that read sends
)

// Estimate guesses the tokens of a text that no API has counted yet.
func Estimate(text string) int { return len(text) / BytesPerToken }

// EstimateBlocks is Estimate for blocks.
func EstimateBlocks(blocks []Block) int {
	tokens := 0
	for _, b := range blocks {
		tokens += blockTokens + Estimate(b.Text) + len(b.Input)/BytesPerToken + EstimateBlocks(b.Content)
		if b.Kind == KindImage {
			tokens += imageTokens
		}
	}
	return tokens
}
