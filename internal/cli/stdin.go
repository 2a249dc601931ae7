package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"cc4u/internal/app"
	"cc4u/internal/textfile"
)

const (
	maxPipedBytes = 2 << 20
	// A caller that leaves standard input open would otherwise see only a hang.
	pipeNoticeAfter = 3 * time.Second
)

// withPipedInput adds standard input to the prompt, or makes it the prompt where there is none.
func withPipedInput(ctx context.Context, prompt string) (string, error) {
	piped := ""
	if !isTerminal(os.Stdin) {
		data, err := readStdin(ctx, maxPipedBytes)
		if err != nil {
			return "", err
		}
		piped = strings.TrimSpace(textfile.String(data))
	}
	switch prompt = strings.TrimSpace(prompt); {
	case prompt == "" && piped == "":
		return "", usageError{errors.New("the prompt is empty; give it after -p, or pipe it in")}
	case prompt == "" || piped == "":
		return prompt + piped, nil
	}
	return prompt + app.PipedInputStart + piped + "\n</stdin>", nil
}

// readStdin reads in a goroutine of its own, since a read of standard input can't be cancelled.
func readStdin(ctx context.Context, limit int) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(os.Stdin, int64(limit)+1))
		done <- err
	}()
	notice := time.AfterFunc(pipeNoticeAfter, func() { printNotice("waiting for standard input to end") })
	defer notice.Stop()
	select {
	case <-ctx.Done():
		return nil, errors.New("interrupted")
	case err := <-done:
		if err != nil {
			return nil, fmt.Errorf("reading standard input: %w", err)
		}
	}
	if len(data) > limit {
		return nil, fmt.Errorf("standard input is over %d MB; save it to a file, and name that instead", limit>>20)
	}
	return data, nil
}
