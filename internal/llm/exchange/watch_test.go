package exchange

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cc4u/internal/llm"
)

// textDecoder reads frames with a text, llama.cpp's progress, or a stop reason.
type textDecoder struct{ text *Part }

func (d *textDecoder) Decode(draft *Draft, frame Frame) (bool, error) {
	var f struct {
		Envelope
		Text, Stop string
		Prompt     *PromptProgress
	}
	if err := frame.Decode(&f); err != nil {
		return false, err
	}
	if f.Prompt != nil {
		draft.PromptRead(*f.Prompt)
	}
	if d.text == nil {
		d.text = draft.Add(llm.Text(""))
	}
	draft.Write(d.text, f.Text)
	return f.Stop != "", draft.SetStop(f.Stop)
}

func (*textDecoder) End(draft *Draft) error {
	if draft.Stop == "" {
		return ErrEndedEarly
	}
	return nil
}

type lateFrame struct {
	after time.Duration
	data  string
}

// runSlowly sends the headers at once and then the frames, on synctest's clock. It returns what was shown, and the error.
func runSlowly(t *testing.T, firstTokenTimeout time.Duration, frames ...lateFrame) (shown []string, err error) {
	synctest.Test(t, func(t *testing.T) {
		post := func(ctx context.Context) (*http.Response, error) {
			r, w := io.Pipe()
			go func() {
				defer func() { w.CloseWithError(ctx.Err()) }()
				for _, f := range frames {
					select {
					case <-time.After(f.after):
						fmt.Fprintf(w, "data: %s\n\n", f.data)
					case <-ctx.Done():
						return
					}
				}
			}()
			return &http.Response{StatusCode: http.StatusOK, Body: r}, nil
		}
		_, err = Call{
			Endpoint: llm.Endpoint{Name: "local", IdleTimeout: time.Minute, FirstTokenTimeout: firstTokenTimeout},
			Request:  &llm.Request{}, Post: post, Decoder: &textDecoder{},
			Progress: func(p llm.Progress) { shown = append(shown, p.Text) },
		}.Run(t.Context())
		before := len(shown)
		<-time.After(time.Hour)
		if len(shown) > before {
			t.Errorf("shown after the end: %q", shown[before:])
		}
	})
	return shown, err
}

func TestWaitForTheFirstTokenIsReported(t *testing.T) {
	shown, err := runSlowly(t, time.Hour,
		lateFrame{0, `{"prompt":{"total":4000,"processed":0}}`},
		lateFrame{64 * time.Second, `{"prompt":{"total":4000,"processed":3000}}`},
		lateFrame{time.Second, `{"prompt":{"total":4000,"processed":3100}}`},
		lateFrame{20 * time.Second, `{"prompt":{"total":4000,"processed":4000}}`},
		lateFrame{20 * time.Second, `{"text":"a"}`},
		lateFrame{50 * time.Second, `{"text":"b","stop":"stop"}`})
	const want = `the model has read 0% of 4000 tokens (5s)
the model has read 0% of 4000 tokens (35s)
the model has read 75% of 4000 tokens (1m4s)
waiting for the model's first token (1m34s)
a
b`
	if got := strings.Join(shown, "\n"); err != nil || got != want {
		t.Errorf("got %v, and was shown:\n%s", err, got)
	}
}

func TestWhichTimeoutEndsASilence(t *testing.T) {
	for want, c := range map[string]struct {
		firstToken time.Duration
		frame      string
		silence    time.Duration
	}{
		"<nil>":                     {time.Hour, `{"text":""}`, 59 * time.Minute},
		"sent nothing for 1h0m0s":   {time.Hour, `{"text":""}`, 61 * time.Minute},
		"sent nothing for 1m0s":     {time.Hour, `{"text":"a"}`, 61 * time.Second},
		"local sent nothing for 1m": {0, `{"text":""}`, 61 * time.Second},
	} {
		shown, err := runSlowly(t, c.firstToken, lateFrame{0, c.frame}, lateFrame{c.silence, `{"stop":"stop"}`})
		if !strings.Contains(fmt.Sprint(err), want) || (c.firstToken == 0 && len(shown) > 0) {
			t.Errorf("got %v and %d reports, want %q", err, len(shown), want)
		}
	}
}
