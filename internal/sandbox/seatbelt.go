package sandbox

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed seatbelt.sb
var seatbeltBase string

// seatbeltNetwork opens no Unix socket but the resolver's.
const seatbeltNetwork = `(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))
(allow mach-lookup
  (global-name "com.apple.SystemConfiguration.DNSConfiguration")
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.networkd")
  (global-name "com.apple.trustd.agent"))
`

// seatbeltOptions returns those of sandbox-exec. Each path is a parameter, so that none can be read as a rule.
// It is built on every system, so that it is tested on every system.
func seatbeltOptions(l layout) (options []string) {
	var profile strings.Builder
	profile.WriteString(seatbeltBase)
	rules := func(rule, filter string, paths []string) {
		for _, path := range paths {
			name := fmt.Sprintf("PATH%d", len(options)/2)
			options = append(options, "-D", name+"="+path)
			fmt.Fprintf(&profile, "(%s (%s (param %q)))\n", rule, filter, name)
		}
	}
	rules("allow file-write*", "subpath", l.writable)
	rules("deny file-write-unlink", "literal", l.pinned)
	rules("deny file-write*", "subpath", l.protected)
	rules("deny file-write*", "subpath", l.forbidden)
	rules("allow file-write*", "subpath", l.reopened)
	rules("deny file-read* file-write*", "subpath", l.hidden)
	rules("allow file-read*", "subpath", l.shown)
	if l.network {
		profile.WriteString(seatbeltNetwork)
	}
	return append(options, "-p", profile.String())
}
