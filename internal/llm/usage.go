package llm

import (
	"encoding/json"
	"fmt"
	"math"
)

// Usage counts tokens and what they cost. The three kinds of input don't overlap.
type Usage struct {
	Input      int  `json:"input_tokens"`
	Output     int  `json:"output_tokens"`
	CacheRead  int  `json:"cache_read_tokens"`
	CacheWrite int  `json:"cache_write_tokens"`
	Cost       Cost `json:"cost_usd"`
}

// AllInput is the size of what was sent, cached or not.
func (u Usage) AllInput() int { return u.Input + u.CacheRead + u.CacheWrite }

// Plus returns the sum.
func (u Usage) Plus(v Usage) Usage {
	return Usage{
		Input:      u.Input + v.Input,
		Output:     u.Output + v.Output,
		CacheRead:  u.CacheRead + v.CacheRead,
		CacheWrite: u.CacheWrite + v.CacheWrite,
		Cost:       Cost{USD: u.Cost.USD + v.Cost.USD, Unknown: u.Cost.Unknown || v.Cost.Unknown},
	}
}

// Cost is an amount of US dollars. In JSON it is a number, or null.
type Cost struct {
	USD     float64
	Unknown bool // some of the tokens have no price
}

func (c Cost) String() string {
	if c.Unknown {
		return "unknown"
	}
	return fmt.Sprintf("$%.4f", c.USD)
}

// MarshalJSON rounds away the noise of adding floats.
func (c Cost) MarshalJSON() ([]byte, error) {
	if c.Unknown {
		return []byte("null"), nil
	}
	return json.Marshal(math.Round(c.USD*1e9) / 1e9)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Cost) UnmarshalJSON(data []byte) error {
	*c = Cost{Unknown: string(data) == "null"}
	return json.Unmarshal(data, &c.USD)
}
