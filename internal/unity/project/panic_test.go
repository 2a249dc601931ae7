package project

import (
	"fmt"
	"strings"
	"testing"
)

// There the agent's loop makes it the error of one call. In a worker it would end the process.
func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "boom") {
			t.Errorf("recovered %s", cause)
		}
	}()
	each(t.Context(), 100, func(int, *reader) { panic("boom") })
}
