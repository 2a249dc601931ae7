package permission

import (
	"errors"
	"path"
	"strings"

	"cc4u/internal/web/hostname"
)

const webRule = "web_fetch"

// hostPattern reads "domain:NAME" or NAME. A star stands for any part of a name.
func hostPattern(written string) (string, error) {
	name := strings.ToLower(written)
	name = strings.TrimSpace(strings.TrimPrefix(name, "domain:"))
	if host, err := hostname.Canonical(name); err == nil {
		return host, nil
	}
	if _, err := hostname.Canonical(strings.ReplaceAll(name, "*", "x")); err != nil {
		return "", errors.New("it must name a host, with no scheme, port or path, as in web_fetch(domain:docs.unity3d.com)")
	}
	return strings.TrimSuffix(name, "."), nil
}

func (r rule) coversHost(host string) bool {
	if r.tool != webRule || r.pattern == "" {
		return r.tool == webRule
	}
	pattern, _ := hostPattern(r.pattern) // parseRule has checked it
	matches, _ := path.Match(pattern, host)
	return matches
}

// decideHost asks in plan mode too: reading a manual is part of making a plan.
func (p *Policy) decideHost(host string) Decision {
	covers := func(r rule) bool { return r.coversHost(host) }
	if r := p.deny.find(covers); r != nil {
		return r.forbids("contacting " + host)
	}
	if p.mode == Bypass || p.hosts.find(covers) != nil {
		return Decision{}
	}
	return needsApproval("The call would contact %s, which sees the whole URL.", host).unless(webRule + "(domain:" + host + ")")
}
