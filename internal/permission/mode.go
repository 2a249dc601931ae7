package permission

import (
	"errors"
	"fmt"
)

// Mode says what may happen without approval when no rule applies.
type Mode string

// The modes, from strict to lenient.
const (
	Plan        Mode = "plan"         // only reads; denies the rest
	Ask         Mode = "ask"          // only reads; asks about the rest
	AcceptEdits Mode = "accept-edits" // also changes files in the workspace
	Bypass      Mode = "bypass"       // all that is not denied, catastrophic or protected
)

// Modes lists the modes, from strict to lenient.
func Modes() []Mode { return []Mode{Plan, Ask, AcceptEdits, Bypass} }

// About describes a mode to someone who is choosing one.
func (m Mode) About() string {
	return map[Mode]string{
		Plan:        "only read, then propose a plan",
		Ask:         "ask before each change",
		AcceptEdits: "change files freely, ask before commands",
		Bypass:      "ask nothing",
	}[m]
}

// ParseMode reads a mode as the user writes it.
func ParseMode(name string) (Mode, error) {
	const choices = "use plan, ask, accept-edits or bypass"
	switch mode := Mode(name); mode {
	case Plan, Ask, AcceptEdits, Bypass:
		return mode, nil
	case "auto":
		return "", errors.New(`the permission mode "auto" needs a sandbox, which this version does not have; ` + choices)
	}
	return "", fmt.Errorf("there is no permission mode %q; %s", name, choices)
}
