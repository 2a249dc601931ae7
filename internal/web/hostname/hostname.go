// Package hostname gives a host one spelling, for rules and requests alike.
package hostname

import (
	"fmt"
	"net/netip"
	"strings"

	"golang.org/x/net/idna"
)

// Canonical returns a name or an IP address as DNS has it: in ASCII and lower case, with no final dot.
func Canonical(name string) (string, error) {
	if ip, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return ip.Unmap().String(), nil
	}
	host, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(name)
	host = strings.TrimSuffix(host, ".")
	last := host[strings.LastIndexByte(host, '.')+1:]
	// Resolvers take 2130706433 and 0x7f.1 for addresses. No top-level domain starts with a digit.
	if err != nil || last == "" || last[0] >= '0' && last[0] <= '9' || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
		return "", fmt.Errorf("%q is no host name", name)
	}
	return host, nil
}
