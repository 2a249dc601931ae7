package client

import (
	"strings"
	"testing"
)

func TestAPanicOverAnAnswerIsAnError(t *testing.T) {
	_, err := promptly(t.Context(), func() (int, error) { panic("boom") })
	if err == nil || !strings.Contains(err.Error(), "boom") {
		t.Errorf("promptly returned %v", err)
	}
}
