package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"cc4u/internal/web/hostname"
)

const maxURLBytes = 2000

// ParseURL returns a page's address with its host in one spelling, so that a rule about the host can't be dodged by another.
func ParseURL(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); len(text) > maxURLBytes {
		return nil, fmt.Errorf("the URL is over %d bytes", maxURLBytes)
	}
	u, err := url.Parse(text)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the URL is malformed: %w", errors.Unwrap(err))
	case u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, errors.New("the URL must start with https:// or http://, and a host")
	case u.User != nil:
		return nil, errors.New("the URL may not hold a user name or password")
	}
	host, err := hostname.Canonical(u.Hostname())
	if err != nil {
		return nil, err
	}
	if ip, err := netip.ParseAddr(host); err == nil { // a proxy would connect to it unseen
		if err := checkAddress(host, ip); err != nil {
			return nil, err
		}
	}
	u.Host, u.Fragment = strings.TrimSuffix(net.JoinHostPort(host, u.Port()), ":"), ""
	return u, nil
}

// metadataServices hand out a cloud machine's credentials. The others are link-local.
var metadataServices = []string{"100.100.100.200", "168.63.129.16", "fd00:ec2::254", "fd20:ce::254"}

// checkAddress says why a host that the user approved may still not be reached at an address.
func checkAddress(host string, ip netip.Addr) error {
	ip = ip.Unmap().WithZone("")
	_, notLiteral := netip.ParseAddr(host)
	switch {
	case ip.IsLoopback() && notLiteral != nil && host != "localhost" && !strings.HasSuffix(host, ".localhost"):
		return fmt.Errorf("%s leads to this machine; if that is meant, use localhost", host)
	case !ip.IsLoopback() && !ip.IsGlobalUnicast() || slices.Contains(metadataServices, ip.String()):
		return fmt.Errorf("%s is a link-local, multicast, unspecified or cloud metadata address, which is never fetched", ip)
	}
	return nil
}

// dial judges the very address that it connects to, so a name can't resolve to another after the check.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, _ := net.SplitHostPort(address)
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		return checkAddress(host, to.Addr())
	}}
	return dialer.DialContext(ctx, network, address)
}
