package exchange

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// UnseenImage takes an image's place when the session began with a model that could see it.
const UnseenImage = "[an image, which this model cannot see]"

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
