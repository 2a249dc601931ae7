package client

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The SDK refuses a whole listing for one field of the wrong type, and gives no access to the bytes.
// So a wire replaces such a tool with a stand-in, which says what was wrong under this key of its _meta.
const faultKey = "cc4u/fault"

// listingKey marks the context of the requests for a server's tools.
type listingKey struct{}

// faultOf returns what was wrong with the tool that t stands in for, if it does.
func faultOf(t *mcp.Tool) error {
	if fault, ok := t.Meta[faultKey].(string); ok {
		return errors.New(fault)
	}
	return nil
}

// withStandIns returns any message but a listing with malformed tools as it is.
func withStandIns(message []byte) []byte {
	var (
		response, result map[string]json.RawMessage
		tools            []json.RawMessage
	)
	if !bytes.Contains(message, []byte(`"tools"`)) || json.Unmarshal(message, &response) != nil ||
		json.Unmarshal(response["result"], &result) != nil || json.Unmarshal(result["tools"], &tools) != nil {
		return message
	}
	replaced := false
	for i, tool := range tools {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(tool, new(mcp.Tool))); ok {
			tools[i], replaced = standIn(tool, mismatch), true
		}
	}
	if replaced { // all of it came as JSON, and so encodes
		result["tools"], _ = json.Marshal(tools)
		response["result"], _ = json.Marshal(result)
		message, _ = json.Marshal(response)
	}
	return message
}

func standIn(tool json.RawMessage, mismatch *json.UnmarshalTypeError) json.RawMessage {
	named := struct{ Name string }{"unnamed"}
	_ = json.Unmarshal(tool, &named) // the name may be what is wrong
	fault := fmt.Sprintf("its %q cannot be this %s", mismatch.Field, mismatch.Value)
	if mismatch.Field == "" {
		fault = "it is not a JSON object"
	}
	data, _ := json.Marshal(mcp.Tool{Name: named.Name, Meta: mcp.Meta{faultKey: fault}})
	return data
}

// copyWithStandIns is for a body that is one message.
func copyWithStandIns(to io.Writer, from io.Reader) error {
	message, err := io.ReadAll(from)
	if err == nil {
		_, err = to.Write(withStandIns(message))
	}
	return err
}

// copyEventsWithStandIns is for a stream of events, where a message may be spread over several lines.
func copyEventsWithStandIns(to io.Writer, from io.Reader) error {
	var message []byte
	endEvent := func() {
		for line := range bytes.Lines(withStandIns(message)) {
			fmt.Fprintf(to, "data: %s\n", bytes.TrimSpace(line))
		}
		fmt.Fprintln(to)
		message = nil
	}
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, maxMessage)
	for lines.Scan() {
		switch data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:")); {
		case len(message) > maxMessage:
			return bufio.ErrTooLong
		case isData:
			message = append(append(message, data...), '\n')
		case len(data) == 0:
			endEvent()
		default:
			fmt.Fprintln(to, lines.Text())
		}
	}
	if lines.Err() == nil {
		endEvent()
	}
	return lines.Err()
}
