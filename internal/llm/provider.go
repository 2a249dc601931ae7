package llm

import "context"

// Provider is a model API.
type Provider interface {
	// Stream sends one request and returns the whole reply, or an error and nothing of it.
	Stream(ctx context.Context, req *Request, progress func(Progress)) (*Reply, error)
}

// Request is everything that a model is given.
type Request struct {
	Model    Model
	Effort   string // empty for the model's default
	System   string
	Tools    []ToolSpec
	Messages []*Message // neighbours of one role are sent as one turn
	OneOff   bool       // no later request starts the same, so caching it would only cost
}

// Reply is a complete answer. Its blocks can be sent back as they are, but there may be none.
type Reply struct {
	Blocks []Block
	Stop   StopReason
	Usage  Usage
	// Unusable holds the IDs of calls whose input arrived cut short or malformed.
	// Their Input is {}, and they must not run.
	Unusable []string
}

// StopReason says why the model stopped writing.
type StopReason string

// The stop reasons that need handling. Any other ends the reply in the ordinary way.
const (
	StopMaxTokens  StopReason = "max_tokens"
	StopPause      StopReason = "pause_turn"
	StopRefusal    StopReason = "refusal"
	StopWindowFull StopReason = "model_context_window_exceeded"
)

// Cut reports whether the reply ended before the model had finished.
func (s StopReason) Cut() bool {
	return s == StopMaxTokens || s == StopWindowFull || s == StopRefusal
}

// Progress is news about a reply that is still on its way.
type Progress struct {
	Kind  ProgressKind
	Text  string
	Usage Usage
}

// ProgressKind says what a Progress's text is.
type ProgressKind int

// The kinds of progress.
const (
	MoreText ProgressKind = iota
	MoreThinking
	Retrying // what came so far is void, and Text says why
	Wasted   // a reply that never became whole may be billed for Usage
	Waiting  // the model has not begun to write, and Text says how far it is
)
