package sandbox

import (
	"strings"
	"testing"
)

func TestSignsAreFoundAcrossWritesAndOnlyWhereTheyApply(t *testing.T) {
	for _, printed := range []string{"curl: (6) Could not resolve host", "connect: 网络不可达"} {
		for _, network := range []bool{false, true} {
			s := newSigns(layout{network: network}, ReadWrite)
			for _, b := range []byte(strings.Repeat("x", 2*tailBytes) + printed + strings.Repeat("x", 2*tailBytes)) {
				_, _ = s.Write([]byte{b})
			}
			if got := s.explain(true); strings.Contains(got, "network is off") == network {
				t.Errorf("%q with network %v: %q", printed, network, got)
			}
		}
	}
}
