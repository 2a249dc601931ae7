package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/config"
)

const (
	maxRedirects = 5
	eventStream  = "text/event-stream"
	// listenPatience is how long a connection waits for the stream of the server's own messages to open.
	listenPatience = time.Second
)

var errUnauthorized = errors.New(`it refused access; cc4u has no OAuth login, so put a token in the server's "headers"`)

// httpWire opens a connection for each request. So net/http never sends one again, as it would
// on a connection that it reused, and a request that got no connection was certainly not delivered.
type httpWire struct {
	server    config.MCPServer
	transport *http.Transport
	ctx       context.Context // ends every request, also those that the SDK detaches from its callers
	cancel    context.CancelFunc
}

func newHTTPWire(server config.MCPServer) *httpWire {
	w := &httpWire{server: server, transport: http.DefaultTransport.(*http.Transport).Clone()}
	w.transport.DisableKeepAlives = true
	w.ctx, w.cancel = context.WithCancel(context.Background())
	return w
}

// Connect is for the SDK. Its retries only resume a stream of answers, and send no call.
func (w *httpWire) Connect(ctx context.Context) (mcp.Connection, error) {
	client := &http.Client{Transport: w, CheckRedirect: staysAtOrigin}
	return (&mcp.StreamableClientTransport{Endpoint: w.server.URL, HTTPClient: client, MaxEventSize: maxMessage}).Connect(ctx)
}

// staysAtOrigin keeps the headers from anyone else.
func staysAtOrigin(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme || len(via) > maxRedirects {
		return errors.New("it redirects to " + next.URL.Scheme + "://" + next.URL.Host + "; give the final URL")
	}
	return nil
}

func (w *httpWire) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet && request.Header.Get("Last-Event-ID") == "" {
		return w.listen(request)
	}
	response, err := w.send(request)
	if err == nil && request.Context().Value(listingKey{}) != nil {
		source, mend := response.Body, copyWithStandIns
		if isEventStream(response) {
			mend = copyEventsWithStandIns
		}
		response.Body = body{piped(func(to io.Writer) error { return mend(to, source) }), func() { source.Close() }}
	}
	return response, err
}

// listen opens the stream of the server's own messages. The SDK sends nothing more until that has its headers,
// which some servers hold back until their first message. So for a slow one it gets a stream that is silent until then.
func (w *httpWire) listen(request *http.Request) (*http.Response, error) {
	var (
		response *http.Response
		err      error
	)
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		response, err = w.send(request) //nolint:bodyclose // it is handed on
	}()
	select {
	case <-answered:
		return response, err
	case <-time.After(listenPatience):
	}
	late := piped(func(to io.Writer) error {
		if <-answered; err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK || !isEventStream(response) {
			<-w.ctx.Done() // it has no such stream, and the SDK would take an end for a broken connection
			return nil
		}
		_, err := io.Copy(to, response.Body)
		return err
	})
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {eventStream}}, Body: late, Request: request}, nil
}

// piped returns what write writes, and then its error.
func piped(write func(io.Writer) error) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(write(writer)) }()
	return reader
}

func isEventStream(response *http.Response) bool {
	return strings.HasPrefix(response.Header.Get("Content-Type"), eventStream)
}

func (w *httpWire) send(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	unhook := context.AfterFunc(w.ctx, cancel)
	done := func() {
		unhook()
		cancel()
	}
	request = request.Clone(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { markSent(ctx) }}))
	request.GetBody = nil // without it, HTTP/2 can't try again either
	for name, value := range w.server.Headers {
		request.Header.Set(name, value)
	}
	response, err := w.transport.RoundTrip(request)
	if err == nil && request.Method == http.MethodPost && (response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden) {
		response.Body.Close()
		err = errUnauthorized
	}
	if err != nil {
		done()
		return nil, err
	}
	response.Body = body{response.Body, done}
	if !isEventStream(response) { // whose events the SDK bounds one by one
		response.Body = http.MaxBytesReader(nil, response.Body, maxMessage)
	}
	return response, nil
}

func (w *httpWire) release(cause error) error {
	w.cancel()
	return cause
}

type body struct {
	io.ReadCloser
	done func()
}

func (b body) Close() error {
	defer b.done()
	return b.ReadCloser.Close()
}
