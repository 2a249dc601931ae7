package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/llm"
	"cc4u/internal/output"
	"cc4u/internal/tool"
	"cc4u/internal/tools/files"
)

const (
	maxImages = 8 // in one result
	// JSON on a longer line is spread over many, so that read and grep can take a saved result in parts.
	maxJSONLine = 20_000
)

// longNumber finds what may not have survived the SDK, which reads structured content as float64. A fileID has up to 19 digits.
var longNumber = regexp.MustCompile(`(?:^|[:,\[])-?\d{16}`)

// convert makes text and images of whatever a server answered.
func (c Config) convert(ctx context.Context, answer *sdk.CallToolResult) tool.Result {
	r := &reading{sees: c.Images}
	for _, content := range answer.Content {
		r.add(ctx, content)
	}
	if value := answer.StructuredContent; value != nil && !slices.ContainsFunc(answer.Content, repeats(value)) {
		data, _ := json.Marshal(value) // it came as JSON
		r.say(string(data))
		if longNumber.Match(data) {
			r.say("[Numbers of 16 digits or more may have been rounded here; don't use one as an ID.]")
		}
	}
	return tool.Result{Text: c.page(strings.Join(r.texts, "\n")), Images: r.images, IsError: answer.IsError}
}

// repeats finds the text that a server sends beside a structured result for the sake of older clients.
func repeats(structured any) func(sdk.Content) bool {
	return func(content sdk.Content) bool {
		text, ok := content.(*sdk.TextContent)
		if !ok {
			return false
		}
		var value any
		if json.Unmarshal([]byte(text.Text), &value) != nil {
			value = text.Text
		}
		return reflect.DeepEqual(structured, value) || reflect.DeepEqual(structured, map[string]any{"result": value}) // as Python's servers wrap it
	}
}

type reading struct {
	sees   bool
	texts  []string
	images []llm.Block
}

func (r *reading) say(text string) {
	var spread bytes.Buffer
	if len(text) > maxJSONLine && json.Indent(&spread, []byte(text), "", "") == nil {
		text = spread.String()
	}
	r.texts = append(r.texts, text)
}

func (r *reading) add(ctx context.Context, content sdk.Content) {
	switch content := content.(type) {
	case *sdk.TextContent:
		r.say(content.Text)
	case *sdk.ImageContent:
		r.addImage(ctx, content.Data)
	case *sdk.ResourceLink:
		r.say(strings.TrimSpace(fmt.Sprintf("[Resource %s] %s", content.URI, cmp.Or(content.Description, content.Name))))
	case *sdk.EmbeddedResource:
		r.addResource(ctx, cmp.Or(content.Resource, &sdk.ResourceContents{}))
	default:
		r.say("[Audio or other content was left out.]")
	}
}

func (r *reading) addResource(ctx context.Context, resource *sdk.ResourceContents) {
	r.say("[Resource " + resource.URI + "]")
	switch blob := resource.Blob; {
	case len(blob) == 0:
		r.say(resource.Text)
	case utf8.Valid(blob) && !bytes.ContainsRune(blob, 0):
		r.say(string(blob))
	case strings.HasPrefix(resource.MIMEType, "image/"):
		r.addImage(ctx, blob)
	default:
		r.say(fmt.Sprintf("[Its %d bytes of %s were left out.]", len(blob), cmp.Or(resource.MIMEType, "binary data")))
	}
}

func (r *reading) addImage(ctx context.Context, data []byte) {
	switch {
	case !r.sees:
		r.say("[An image was left out, because this model can't see images; ask the user to describe it.]")
	case len(r.images) == maxImages:
		r.say(fmt.Sprintf("[An image was left out, because one result holds at most %d.]", maxImages))
	default:
		picture, err := files.Image(ctx, "Image", data)
		if err != nil {
			picture.Text = "An image was left out: " + err.Error()
		}
		r.say("[" + picture.Text + "]")
		r.images = append(r.images, picture.Images...)
	}
}

// page keeps the head and tail of a long text, and says which file has the whole.
func (c Config) page(text string) string {
	capture := c.Outputs.Capture(output.MaxResult)
	_, _ = io.WriteString(capture, text) // it never fails
	return capture.Finish()
}
