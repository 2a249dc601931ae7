package yaml

import (
	"strings"
	"testing"
)

func TestCarriageReturnsAloneAreNamed(t *testing.T) {
	_, err := Parse("a", "%YAML 1.1\r%TAG !u! tag:unity3d.com,2011:\r--- !u!1 &1\rGameObject:\r  m_Name: a\r")
	if err == nil || !strings.Contains(err.Error(), "a:1: lines end in a carriage return") {
		t.Errorf("got %v", err)
	}
}
