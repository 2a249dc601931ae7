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
