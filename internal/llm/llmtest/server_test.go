package llmtest

import (
	"fmt"
	"strings"
	"testing"
)

const (
	hello  = `{"role":"user","content":[{"type":"text","text":"hi"}]}`
	calls  = `{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"t","input":{}}]}`
	result = `{"type":"tool_result","tool_use_id":"a"}`
	marked = `{"type":"text","text":"x","cache_control":{"type":"ephemeral"}}`
)

func parse(messages ...string) (*Request, error) {
	return parseRequest(nil, fmt.Appendf(nil, `{"model":"m","max_tokens":9,"stream":true,"messages":[%s]}`, strings.Join(messages, ",")), true)
}

func user(blocks ...string) string {
	return `{"role":"user","content":[` + strings.Join(blocks, ",") + `]}`
}

// thought is the assistant's turn that the server would have signed after these messages.
func thought(t *testing.T, id string, messages ...string) string {
	r, err := parse(messages...)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf(`{"role":"assistant","content":[{"type":"thinking","thinking":"hm","signature":%q},{"type":"text","text":"ok"}]}`, r.prompt.sign("hm", id))
}

func TestStrictness(t *testing.T) {
	const plain = `{"role":"assistant","content":[{"type":"text","text":"ok"}]}`
	one := thought(t, "1", hello)
	two := thought(t, "2", hello, one, hello)
	three := thought(t, "3", hello, one, hello, two, hello)

	for name, c := range map[string]struct {
		messages []string
		valid    bool
	}{
		"a paired call":           {[]string{hello, calls, user(result, marked)}, true},
		"an unanswered call":      {[]string{hello, calls, hello}, false},
		"a result with no call":   {[]string{user(result)}, false},
		"text before a result":    {[]string{hello, calls, user(marked, result)}, false},
		"a repeated id":           {[]string{hello, calls, user(result), calls, user(result)}, false},
		"blank text":              {[]string{user(`{"type":"text","text":" "}`)}, false},
		"an unknown field":        {[]string{user(`{"type":"text","text":"x","extra":1}`)}, false},
		"four marks":              {[]string{user(marked, marked, marked, marked)}, true},
		"five marks":              {[]string{user(marked, marked, marked, marked, marked)}, false},
		"all thinking":            {[]string{hello, one, hello, two, hello, three, hello}, true},
		"thinking cut from start": {[]string{hello, plain, hello, two, hello, three, hello}, true},
		"thinking cut from end":   {[]string{hello, one, hello, plain, hello, plain, hello}, true},
		"a gap in thinking":       {[]string{hello, one, hello, plain, hello, three, hello}, false},
		"a changed prefix":        {[]string{user(marked), one, hello}, false},
		"changed thinking":        {[]string{hello, strings.Replace(one, "hm", "ha", 1), hello}, false},
	} {
		if _, err := parse(c.messages...); (err == nil) != c.valid {
			t.Errorf("%s: error %v, want valid = %v", name, err, c.valid)
		}
	}
}

func TestCacheIsFoundOnlyWithinTheLookBack(t *testing.T) {
	long := fmt.Sprintf(`{"type":"text","text":%q`, strings.Repeat("x", 8000))
	for between, hit := range map[int]bool{18: true, 19: false} {
		c := cache{}
		first, _ := parse(user(long + `,"cache_control":{"type":"ephemeral"}}`))
		second, _ := parse(user(long + "}," + strings.Repeat(`{"type":"text","text":"y"},`, between) + marked))
		written := c.charge(first).CacheWrite
		if read := c.charge(second).CacheRead; (read == written) != hit || written == 0 {
			t.Errorf("%d blocks between: wrote %d tokens, read %d", between, written, read)
		}
	}
}
