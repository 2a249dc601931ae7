package cli

import (
	"context"
	"fmt"
	"os"

	"cc4u/internal/app"
	"cc4u/internal/ui/termtext"
)

// prepareLocal gets the local model ready before a front end takes the terminal, and shows how far it is.
func prepareLocal(ctx context.Context, options app.Options) error {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return app.PrepareLocal(ctx, options, nil, printNotice)
	}
	var status statusLine
	defer status.clear()
	return app.PrepareLocal(ctx, options, askYesNo, status.show)
}

// statusLine is erased with spaces, since a Windows console may not take escape sequences.
type statusLine struct{ width int }

func (s *statusLine) show(text string) {
	s.clear()
	text = termtext.Escape(text)
	s.width = len(text)
	fmt.Fprint(os.Stderr, text)
}

func (s *statusLine) clear() {
	if s.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", s.width, "")
	}
}
