package local

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"cc4u/internal/proc"
)

const (
	loopback     = "127.0.0.1"
	pollInterval = 100 * time.Millisecond
	probeTimeout = 2 * time.Second
)

// Spec says what to run.
type Spec struct {
	Program string // empty for the one on the PATH
	Model   string // an absolute path
	Window  int
	Args    []string // the user's own
	Env     []string
}

func (s Spec) arguments() []string {
	// One slot gives each request the whole window.
	return append([]string{"--model", s.Model, "--ctx-size", strconv.Itoa(s.Window), "--parallel", "1", "--jinja"}, s.Args...)
}

func (s Spec) sameAs(other Spec) bool {
	return s.Program == other.Program && slices.Equal(s.arguments(), other.arguments())
}

// server is one run of llama-server.
type server struct {
	spec     Spec
	url, key string
	kill     context.CancelFunc
	ended    chan struct{}
	death    error // why it ended; set before ended is closed
}

// start returns when the model is loaded.
func start(ctx context.Context, spec Spec) (*server, error) {
	program, err := FindProgram(spec.Program)
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	// Loopback is open to every user of this computer, and to web pages. The key keeps them out.
	s := &server{spec: spec, url: "http://" + net.JoinHostPort(loopback, port), key: rand.Text(), ended: make(chan struct{})}
	cmd := exec.Command(program, append(spec.arguments(), "--host", loopback, "--port", port)...)
	cmd.Env = append(slices.Clone(spec.Env), "LLAMA_API_KEY="+s.key) // an argument would show in the list of processes
	cmd.Dir = filepath.Dir(program)                                  // it loads libraries from its working folder
	log := &proc.LogTail{}
	tree, err := proc.Start(cmd, log)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", programName, err)
	}
	life, kill := context.WithCancel(context.Background())
	s.kill = kill
	go func() {
		defer close(s.ended)
		exit, err := tree.Wait(life)
		if s.death = err; err == nil {
			s.death = fmt.Errorf("%s ended with %v; the end of its log:\n%s", programName, exit, strings.ReplaceAll(log.String(), s.key, "[key]"))
		}
	}()
	if err := s.awaitReady(ctx); err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return "", fmt.Errorf("finding a port for %s: %w", programName, err)
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// awaitReady sets no deadline: a large model on a slow disk takes minutes, and the user can interrupt.
func (s *server) awaitReady(ctx context.Context) error {
	for !s.isHealthy(ctx) {
		select {
		case <-s.ended:
			return s.death
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
	return nil
}

func (s *server) isHealthy(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/health", nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func (s *server) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

func (s *server) stop() {
	s.kill()
	<-s.ended
}
