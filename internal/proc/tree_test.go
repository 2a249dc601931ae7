package proc

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"testing"
)

// The test binary plays the processes of a tree, so that these tests run on every system.
const (
	roleVariable    = "PROC_TEST_ROLE"
	addressVariable = "PROC_TEST_ADDRESS"
)

func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	if err := play(role, os.Getenv(addressVariable)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func actor(role, address string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = []string{roleVariable + "=" + role, addressVariable + "=" + address, "GORACE=atexit_sleep_ms=0"}
	return cmd
}

func play(role, address string) error {
	switch role {
	case "child": // lives until it is killed or the test hangs up, and holds the output pipe meanwhile
		fmt.Println("started")
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, conn)
		return err
	case "parent": // starts a child, and leaves it behind when its own input ends
		child := actor("child", address)
		child.Stdout = os.Stdout
		if err := child.Start(); err != nil {
			return err
		}
		_, err := io.Copy(io.Discard, os.Stdin)
		return err
	default: // stands for cc4u, and says when its tree is running
		parent := actor("parent", address)
		parent.Stdin = os.Stdin
		tree, err := Start(parent, io.Discard)
		if err != nil {
			return err
		}
		fmt.Println("running")
		_, err = tree.Wait(context.Background())
		return err
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stage is a test's hold on its actors.
type stage struct {
	cmd      *exec.Cmd
	input    *os.File // closing it makes the parent exit
	listener net.Listener
}

func newStage(t *testing.T, role string) stage {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close(); r.Close(); w.Close() })
	cmd := actor(role, listener.Addr().String())
	cmd.Stdin = r
	return stage{cmd: cmd, input: w, listener: listener}
}

// awaitChild waits until the child runs. The function that it returns waits until the child is dead.
func (s stage) awaitChild(t *testing.T) (awaitDeath func()) {
	conn := must(s.listener.Accept())
	t.Cleanup(func() { conn.Close() })
	return func() {
		if _, err := conn.Read(make([]byte, 1)); err == nil {
			t.Error("the child is still talking")
		}
	}
}

func TestWhatAProgramLeavesBehindIsKilled(t *testing.T) {
	stage := newStage(t, "parent")
	var out bytes.Buffer
	tree := must(Start(stage.cmd, &out))
	awaitDeath := stage.awaitChild(t)
	stage.input.Close()

	if exit, err := tree.Wait(t.Context()); err != nil || exit != (Exit{}) || out.String() != "started\n" {
		t.Errorf("got %v, %v, %q", exit, err, &out)
	}
	awaitDeath()
}

func TestCancellingKillsTheTreeAndKeepsItsOutput(t *testing.T) {
	stage := newStage(t, "parent")
	var out bytes.Buffer
	tree := must(Start(stage.cmd, &out))
	awaitDeath := stage.awaitChild(t)
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := errors.New("enough")
	cancel(cause)

	if _, err := tree.Wait(ctx); !errors.Is(err, cause) || out.String() != "started\n" {
		t.Errorf("got %v, %q", err, &out)
	}
	awaitDeath()
}

func TestATreeDiesWithItsKilledOwner(t *testing.T) {
	stage := newStage(t, "owner")
	says := bufio.NewReader(must(stage.cmd.StdoutPipe()))
	if err := stage.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	awaitDeath := stage.awaitChild(t)
	must(says.ReadString('\n'))

	if err := stage.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitDeath()
	if err := stage.cmd.Wait(); err == nil {
		t.Error("the owner ended by itself")
	}
}
