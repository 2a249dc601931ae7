// Package web reads a page as text, within bounds.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	maxBytes     = 5 << 20 // after decompression
	maxRedirects = 10
	timeout      = 30 * time.Second
)

// Page is what a server answered.
type Page struct {
	URL    *url.URL // after redirects
	Status int
	Text   string
	Cut    bool // it was longer than what is read
}

// Fetch sends no cookie and no credential. It follows a redirect to another site only if approve returns nil.
// The time that approve takes doesn't count.
func Fetch(ctx context.Context, u *url.URL, approve func(next *url.URL) error) (Page, error) {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dial, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	return follow(ctx, transport, u, approve)
}

func follow(ctx context.Context, transport http.RoundTripper, u *url.URL, approve func(*url.URL) error) (Page, error) {
	left := timeout
	for range maxRedirects + 1 {
		started := time.Now()
		page, next, err := get(ctx, transport, u, left)
		if err != nil {
			return Page{}, fmt.Errorf("%s could not be read: %w", u, err)
		}
		if next == nil {
			return page, nil
		}
		left -= time.Since(started)
		if !sameSite(u, next) {
			if err := approve(next); err != nil {
				return Page{}, fmt.Errorf("%w. (%s redirects to %s.)", err, u, next)
			}
		}
		u = next
	}
	return Page{}, fmt.Errorf("gave up after %d redirects, at %s; try another page", maxRedirects, u)
}

// sameSite lets http give way to https. Another port is another program.
func sameSite(a, b *url.URL) bool { return a.Host == b.Host }

// get returns a page, or where it has moved.
func get(ctx context.Context, transport http.RoundTripper, u *url.URL, limit time.Duration) (page Page, next *url.URL, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took over %v", timeout))
	defer cancel()
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return page, nil, err
	}
	request.Header.Set("User-Agent", "cc4u")
	request.Header.Set("Accept", "text/markdown, text/html;q=0.9, */*;q=0.5")
	response, err := transport.RoundTrip(request)
	if err != nil {
		return page, nil, err
	}
	defer response.Body.Close()

	if location, err := response.Location(); response.StatusCode/100 == 3 && !errors.Is(err, http.ErrNoLocation) {
		if err == nil {
			next, err = ParseURL(location.String())
		}
		if err != nil {
			return page, nil, fmt.Errorf("its redirect is refused: %w", err)
		}
		return page, next, nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if err != nil {
		return page, nil, err
	}
	page = Page{URL: u, Status: response.StatusCode, Cut: len(body) > maxBytes}
	page.Text, err = textOf(ctx, body[:min(len(body), maxBytes)], response.Header.Get("Content-Type"), u)
	return page, nil, err
}
