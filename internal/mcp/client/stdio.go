package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"cc4u/internal/config"
	"cc4u/internal/proc"
)

// process is a server that cc4u runs.
type process struct {
	stdin    io.WriteCloser
	messages *io.PipeReader
	log      proc.LogTail
	kill     context.CancelFunc
	ended    chan struct{}
	exit     *proc.Exit // set before ended is closed, unless it was killed
}

func startProcess(server config.MCPServer, c Config) (*process, error) {
	dir := server.WorkDir(c.Root)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("its cwd, %s, is not a folder", dir)
	}
	cmd, err := proc.Program(server.Command, server.Args, dir)
	if err != nil {
		return nil, err
	}
	cmd.Env = slices.Concat(c.Env, []string{"PWD=" + dir})
	for name, value := range server.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	stdout, itsEnd, err := os.Pipe() // the pipe of os/exec would close at the exit, with the last answer unread
	if err != nil {
		return nil, err
	}
	defer itsEnd.Close()
	cmd.Stdout = itsEnd

	p := &process{ended: make(chan struct{})}
	var tree *proc.Tree
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		tree, err = proc.Start(cmd, &p.log)
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	p.watch(tree, stdout)
	return p, nil
}

func (p *process) watch(tree *proc.Tree, stdout *os.File) {
	var ctx context.Context
	ctx, p.kill = context.WithCancel(context.Background())
	var sink *io.PipeWriter
	p.messages, sink = io.Pipe()
	go func() { sink.CloseWithError(p.sift(stdout, sink)) }()
	go func() {
		defer close(p.ended)
		if exit, err := tree.Wait(ctx); err == nil {
			p.exit = &exit
		}
		time.AfterFunc(farewell, func() { stdout.Close() }) // a daemon that left the tree may hold it open
	}()
}

// sift passes on the messages, and logs the banners and debug lines that would end the SDK's connection.
func (p *process) sift(stdout io.Reader, messages io.Writer) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, maxMessage)
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		to := messages
		if _, err := jsonrpc.DecodeMessage(line); err != nil || !json.Valid(line) { // the first takes a message with more after it
			to = &p.log
		} else {
			line = withStandIns(line)
		}
		if _, err := fmt.Fprintf(to, "%s\n", line); err != nil {
			return err
		}
	}
	if lines.Err() == bufio.ErrTooLong { //nolint:errorlint // the scanner doesn't wrap it
		fmt.Fprintf(&p.log, "[cc4u: a message was over %d MB]\n", maxMessage>>20)
	}
	return lines.Err()
}

// Connect is for the SDK.
func (p *process) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := (&mcp.IOTransport{Reader: p.messages, Writer: p.stdin, MaxLineLength: -1}).Connect(ctx)
	return trackedConn{conn}, err
}

// release lets the server end by itself, as it should when its input does, and then kills its tree.
func (p *process) release(cause error) error {
	p.stdin.Close()
	p.messages.Close()
	defer time.AfterFunc(farewell, p.kill).Stop()
	<-p.ended
	if p.exit != nil && answerIn(cause) == nil {
		cause = fmt.Errorf("it ended with %v", p.exit)
	}
	return fmt.Errorf("%w; the end of its log:\n%s", cause, &p.log)
}

type trackedConn struct{ mcp.Connection }

func (c trackedConn) Write(ctx context.Context, message jsonrpc.Message) error {
	markSent(ctx)
	return c.Connection.Write(ctx, message)
}
