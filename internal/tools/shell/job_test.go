package shell

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestBackgroundIsRefusedWithoutAManager(t *testing.T) {
	if _, err := prepare(testConfig(t), input{Command: "true", Background: true}); err == nil || !strings.Contains(err.Error(), "without background") {
		t.Errorf("got %v", err)
	}
}

func TestTheJobSpecIsSmall(t *testing.T) {
	if spec, err := json.Marshal(JobTool(nil).Spec); err != nil || len(spec) >= 400 {
		t.Errorf("got %d bytes, %v: %s", len(spec), err, spec)
	}
}
