package exchange

import (
	"bytes"
	"encoding/json"
	"fmt"

	"cc4u/internal/llm"
)

// UnseenImage takes an image's place when the session began with a model that could see it.
const UnseenImage = "[an image, which this model cannot see]"

// NoOutput stands for an empty tool result, which some servers refuse.
const NoOutput = "(no output)"

// Visible replaces an image for a model that can't see.
func Visible(b llm.Block, seesImages bool) llm.Block {
	if b.Kind == llm.KindImage && !seesImages {
		return llm.Text(UnseenImage)
	}
	return b
}

// DataURL is an image as OpenAI's formats take it.
func DataURL(image llm.Block) string { return "data:" + image.MediaType + ";base64," + image.Data }

// Marshal leaves <, > and & as they are: source code is full of them.
func Marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, fmt.Errorf("encoding the request: %w", err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}
