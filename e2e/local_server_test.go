package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"sync/atomic"
	"testing"
)

// With this variable set, the test binary stands in for llama-server.
const llamaVariable = "CC4U_TEST_LLAMA"

type llamaPlan struct {
	Upstream string // the scripted model
	Lifeline string // where to report; the connection closes when the process ends
}

type llamaReport struct{ Model, Host, Window, Key, ModelKey string }

func init() {
	if text := os.Getenv(llamaVariable); text != "" {
		log.Fatal(playLlamaServer(text))
	}
}

func playLlamaServer(planJSON string) error {
	report := llamaReport{Key: os.Getenv("LLAMA_API_KEY"), ModelKey: os.Getenv("ANTHROPIC_API_KEY")}
	flags := flag.NewFlagSet("llama-server", flag.ExitOnError)
	flags.StringVar(&report.Model, "model", "", "")
	flags.StringVar(&report.Host, "host", "", "")
	flags.StringVar(&report.Window, "ctx-size", "", "")
	flags.Int("parallel", 0, "")
	flags.Bool("jinja", false, "")
	port, crash := flags.String("port", "", ""), flags.String("crash", "", "while loading or answering")
	_ = flags.Parse(os.Args[1:]) // it exits on an error

	var plan llamaPlan
	if err := json.Unmarshal([]byte(planJSON), &plan); err != nil {
		return err
	}
	upstream, _ := url.Parse(plan.Upstream)
	lifeline, err := net.Dial("tcp", plan.Lifeline)
	if err != nil {
		return err
	}
	defer lifeline.Close()
	if err := json.NewEncoder(lifeline).Encode(report); err != nil {
		return err
	}
	if *crash == "loading" {
		return fmt.Errorf("out of memory while loading, key %s", report.Key)
	}
	var probes atomic.Int32
	return http.ListenAndServe(net.JoinHostPort(report.Host, *port), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/health":
			if probes.Add(1) == 1 {
				http.Error(w, "Loading model", http.StatusServiceUnavailable)
			}
		case probes.Load() < 2 || r.Header.Get("Authorization") != "Bearer "+report.Key:
			http.Error(w, "too early, or the wrong key", http.StatusUnauthorized)
		case *crash == "answering":
			log.Fatal("out of memory while answering")
		default:
			httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
		}
	}))
}

// llamaWorld has the stand-in for llama-server, a model file, and a hub that serves the wrong thing.
type llamaWorld struct {
	*world
	program   string
	lifeline  net.Listener
	downloads *atomic.Int32
}

func newLlamaWorld(t *testing.T, replies ...reply) llamaWorld {
	w := llamaWorld{world: newWorld(t, replies...), downloads: new(atomic.Int32)}
	var err error
	w.program, err = os.Executable()
	must(t, err)
	w.lifeline, err = net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { w.lifeline.Close() })
	hub := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		w.downloads.Add(1)
		fmt.Fprint(out, "GGUF, and no more")
	}))
	t.Cleanup(hub.Close)

	w.env[llamaVariable] = fmt.Sprintf(`{"Upstream": %q, "Lifeline": %q}`, w.model.URL, w.lifeline.Addr())
	w.env["HF_ENDPOINT"] = hub.URL
	w.write("模型 1.gguf", "GGUF")
	w.serveWith("")
	return w
}

func (w llamaWorld) serveWith(args string) {
	w.userSettings(fmt.Sprintf(`{"provider": "local", "providers": {"local": {"program": %q, "args": [%s]}}}`, w.program, args))
}

// nextServer returns what the next server was started with, and a function that waits for its end.
func (w llamaWorld) nextServer() (report llamaReport, awaitEnd func()) {
	conn, err := w.lifeline.Accept()
	must(w.t, err)
	must(w.t, json.NewDecoder(conn).Decode(&report))
	return report, func() {
		defer conn.Close()
		_, _ = io.Copy(io.Discard, conn) // Windows reports the end as an error
	}
}
