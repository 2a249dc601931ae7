package exchange

import (
	"bytes"
	"iter"
	"slices"

	"cc4u/internal/llm"
)

// Dialect turns the blocks of one turn into a format's messages or items, of which it returns at least one.
// Equal dialects give equal results.
type Dialect[Wire any] interface {
	comparable
	ToWire(llm.Role, []llm.Block) []Wire
}

// TurnCache keeps each turn's JSON, so that a step encodes only what is new.
type TurnCache[D Dialect[Wire], Wire any] struct {
	dialect D
	turns   []encodedTurn
}

type encodedTurn struct {
	messages []*llm.Message
	json     []byte // a list without its brackets
}

// Body is the object head with one more field, which lists first and then the history.
func (c *TurnCache[D, Wire]) Body(head any, field string, first []Wire, history []*llm.Message, dialect D) ([]byte, error) {
	if err := c.catchUp(history, dialect); err != nil {
		return nil, err
	}
	start, err := Marshal(head)
	if err != nil {
		return nil, err
	}
	pieces := make([][]byte, 0, 1+len(c.turns))
	if len(first) > 0 {
		list, err := Marshal(first)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, list[1:len(list)-1])
	}
	for _, turn := range c.turns {
		pieces = append(pieces, turn.json)
	}
	last := len(pieces) - 1
	pieces[0] = slices.Concat(start[:len(start)-1], []byte(`,"`+field+`":[`), pieces[0])
	pieces[last] = slices.Concat(pieces[last], []byte(`]}`))
	return bytes.Join(pieces, []byte(",")), nil
}

// catchUp encodes the turns from the first that differs from the previous request's.
func (c *TurnCache[D, Wire]) catchUp(history []*llm.Message, dialect D) error {
	if dialect != c.dialect {
		c.dialect, c.turns = dialect, nil
	}
	n := 0
	for turn := range turns(history) {
		if n == len(c.turns) || !slices.Equal(c.turns[n].messages, turn) {
			var blocks []llm.Block
			for _, m := range turn {
				blocks = append(blocks, m.Blocks...)
			}
			list, err := Marshal(dialect.ToWire(turn[0].Role, blocks))
			if err != nil {
				return err
			}
			c.turns = append(c.turns[:n], encodedTurn{slices.Clone(turn), list[1 : len(list)-1]})
		}
		n++
	}
	c.turns = c.turns[:n]
	return nil
}

// turns groups neighbours of one role, since many chat templates insist that roles alternate.
func turns(history []*llm.Message) iter.Seq[[]*llm.Message] {
	return func(yield func([]*llm.Message) bool) {
		start := 0
		for i, m := range history {
			if i == len(history)-1 || history[i+1].Role != m.Role {
				if !yield(history[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}
