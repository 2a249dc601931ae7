package permission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Mode says what may happen without approval when no rule applies.
type Mode string

// The modes, from strict to lenient.
const (
	Plan        Mode = "plan"         // only reads; denies the rest
	Ask         Mode = "ask"          // only reads; asks about the rest
	AcceptEdits Mode = "accept-edits" // also changes files in the workspace
	Auto        Mode = "auto"         // also runs commands, if they are in a sandbox
	Bypass      Mode = "bypass"       // all that is not denied, catastrophic or protected
)

// Modes lists the modes, from strict to lenient.
func Modes() []Mode { return []Mode{Plan, Ask, AcceptEdits, Auto, Bypass} }

// About describes a mode to someone who is choosing one.
func (m Mode) About() string {
	return map[Mode]string{
		Plan:        "only read, then propose a plan",
		Ask:         "ask before each change",
		AcceptEdits: "change files freely, ask before commands",
		Auto:        "change files freely, run commands in a sandbox",
		Bypass:      "ask nothing",
	}[m]
}

// claudeModes are Claude Code's names, in lower case.
var claudeModes = map[string]Mode{"default": Ask, "manual": Ask, "dontask": Ask, "acceptedits": AcceptEdits, "bypasspermissions": Bypass}

// ParseMode reads a mode as the user writes it.
func ParseMode(name string) (Mode, error) {
	lower := strings.ToLower(name)
	mode := cmp.Or(claudeModes[lower], Mode(lower))
	if !slices.Contains(Modes(), mode) {
		return "", fmt.Errorf("there is no permission mode %q; use plan, ask, accept-edits, auto or bypass", name)
	}
	return mode, nil
}

func (m Mode) acceptsEdits() bool { return m == AcceptEdits || m == Auto || m == Bypass }
