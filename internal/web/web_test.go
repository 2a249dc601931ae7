package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
)

// Nothing in this file connects to anything.

func TestCheckAddress(t *testing.T) {
	for pair, allowed := range map[string]bool{
		"example.com 203.0.113.7": true, "wiki.studio 192.168.1.5": true, "example.com 198.18.0.1": true, "example.com 2001:db8::1": true,
		"localhost 127.0.0.1": true, "app.localhost ::1": true, "127.0.0.1 127.0.0.1": true,
		"example.com 127.0.0.1": false, "example.com ::ffff:127.0.0.2": false, "example.com 0.0.0.0": false, "example.com ::": false,
		"example.com 169.254.169.254": false, "example.com ::ffff:169.254.1.1": false, "localhost fe80::1%eth0": false,
		"example.com 100.100.100.200": false, "example.com fd00:ec2::254%x": false, "example.com 224.0.0.1": false, "example.com 255.255.255.255": false,
	} {
		host, ip, _ := strings.Cut(pair, " ")
		if err := checkAddress(host, netip.MustParseAddr(ip)); (err == nil) != allowed {
			t.Errorf("%s: %v", pair, err)
		}
	}
}

func TestParseURL(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://Example.COM./a?b#c": "https://example.com/a?b", "http://例子.test:81/": "http://xn--fsqu00a.test:81/", "http://ｅxample。com": "http://example.com",
		"http://[::1]/": "http://[::1]/", "http://[::ffff:127.0.0.1]:80": "http://127.0.0.1:80", "http://my_box/": "http://my_box/",
		"example.com": "", "ftp://example.com": "", "https://": "", "https://a:b@example.com": "", "http://2130706433/": "", "http://0x7f.1/": "",
		"http://169.254.169.254/": "", "http://*.example.com": "", "http://example.com../": "", "https://example.com/" + strings.Repeat("a", maxURLBytes): "",
	} {
		if u, err := ParseURL(text); (err != nil) != (want == "") || err == nil && u.String() != want {
			t.Errorf("%.60s: %v, %v; want %q", text, u, err, want)
		}
	}
}

func TestTextOf(t *testing.T) {
	gbk := func(text string) string {
		encoded, _ := simplifiedchinese.GBK.NewEncoder().String(text)
		return encoded
	}
	from, _ := url.Parse("https://example.com/docs/a.html")
	for _, c := range []struct{ name, kind, body, want string }{
		{"GBK by header", "text/html; charset=gb2312", gbk("<p>坦克"), "坦克"},
		{"GBK by meta tag", "text/html", gbk("<meta charset=gbk><p>坦克"), "坦克"},
		{"UTF-8, undeclared and late", "text/html", "<!--" + strings.Repeat("-x", 1000) + "--><p>坦克", "坦克"},
		{"Latin-1, undeclared", "text/plain", "caf\xe9", "café"},
		{"UTF-16", "text/plain", "\xff\xfea\x00", "a"},
		{"a BOM", "application/json", "\uFEFF{\"a\": \"<b>\"}", `{"a": "<b>"}`},
		{"mislabelled source", "application/octet-stream", "class A {}", "class A {}"},
		{"no content", "text/html", "<title>T</title><nav>menu</nav><script>x()</script><style>p{}</style><p>text", "T\n\ntext"},
		{"C#", "text/html", "<p>List&lt;T&gt; m_Size[0]<pre>if (a &amp;&amp; b)\n  c();</pre>", "List<T> m_Size[0]\n\n```\nif (a && b)\n  c();\n```"},
		{"code about HTML", "text/html", "<p><code>&amp;lt;</code> a &amp; b", "`&lt;` a & b"},
		{"links", "text/html", `<a href="../b?x=1&amp;y">b</a><img src="data:image/png;base64,AAAA">`, "[b](https://example.com/b?x=1&y)"},
		{"a table", "text/html", "<table><tr><th>a<th>b<tr><td><p>1<td>2</table>", "| a | b |\n|---|---|\n| 1 | 2 |"},
	} {
		if got, err := textOf(t.Context(), []byte(c.body), c.kind, from); got != c.want || err != nil {
			t.Errorf("%s: %q, %v; want %q", c.name, got, err, c.want)
		}
	}
	for kind, body := range map[string]string{"application/pdf": "%PDF-1.7", "image/png": "\x89PNG\r\n\x1a\n", "text/html": strings.Repeat("<div>", 100_000)} {
		if got, err := textOf(t.Context(), []byte(body), kind, from); err == nil {
			t.Errorf("%s gave %.100q", kind, got)
		}
	}
}

func TestSmallPageGivesNoHugeText(t *testing.T) {
	from, _ := url.Parse("https://example.com/")
	for name, body := range map[string]string{
		"spans":       "<table><tr><td colspan=2000000000 rowspan=99999999999>x</table>",
		"ragged rows": "<table><tr>" + strings.Repeat("<td>x", 5000) + strings.Repeat("<tr><td>x", 5000) + "</table>",
		"quotations":  strings.Repeat("<blockquote>", 400) + strings.Repeat("x<br>", 20_000),
		"a long base": "<base href=/" + strings.Repeat("a", 100_000) + "/>" + strings.Repeat("<a href=b>x</a> ", 1000),
	} {
		if got, err := textOf(t.Context(), []byte(body), "text/html", from); err != nil || !strings.Contains(got, "x") || len(got) > 2*maxBytes {
			t.Errorf("%s: %d bytes, %v", name, len(got), err)
		}
	}
}

// slowServers take 12 s to redirect each request to another host.
type slowServers struct{ requests int }

func (s *slowServers) RoundTrip(r *http.Request) (*http.Response, error) {
	s.requests++
	select {
	case <-time.After(12 * time.Second):
		return &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {"http://a" + r.URL.Host}}, Body: http.NoBody}, nil
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
}

func TestTimeLimitCoversRedirectsButNotApprovals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		servers := &slowServers{}
		_, err := follow(t.Context(), servers, &url.URL{Scheme: "http", Host: "a.test"}, func(*url.URL) error {
			<-time.After(time.Hour)
			return nil
		})
		if err == nil || !strings.Contains(err.Error(), "took over 30s") || servers.requests != 3 {
			t.Errorf("%v after %d requests", err, servers.requests)
		}
	})
}
