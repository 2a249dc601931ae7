// Package sandbox runs commands that can change only the workspace: under bubblewrap on Linux, and Seatbelt on macOS.
//
// Landlock is not used. It can't except .git/config from a folder that it lets a command write to.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"cc4u/internal/proc"
)

// Config says what commands may reach. Its paths are absolute. Whatever it doesn't name can be read, and not changed.
type Config struct {
	Dirs     []string // the workspace, and then the folders that the user added
	Private  []string // cc4u's settings and state, which can't even be read
	Readable []string // folders that stay readable though they are in a private one
	Network  bool
}

// Access is what one command may do to the workspace.
type Access int

// A command that only reads has no network either.
const (
	ReadWrite Access = iota
	ReadOnly
)

// Sandbox serves one session. It is safe for concurrent use, and does nothing until it is first used.
type Sandbox struct {
	config Config

	open     sync.Once
	unusable error
	program  string
	temp     string
	env      []string // added to each command's
	janitor  *janitor
	roots    []string // what commands may change; settled once, so that no command can add to it

	survey sync.Once
	nested []string // protected files in subfolders
}

// New returns a sandbox that must be closed.
func New(config Config) *Sandbox { return &Sandbox{config: config} }

// Check says why commands can't be confined here, if they can't, and what to do about it.
func (s *Sandbox) Check() error {
	s.open.Do(func() { s.unusable = s.setUp() })
	return s.unusable
}

// Program is the one that enforces the sandbox, once Check has passed.
func (s *Sandbox) Program() string { return s.program }

func (s *Sandbox) setUp() (err error) {
	s.config.Dirs, s.config.Readable = resolveAll(s.config.Dirs), resolveAll(s.config.Readable)
	if s.program, err = findProgram(s.config.Dirs); err != nil {
		return err
	}
	if within(s.config.Dirs[0], resolveAll(s.config.Private)...) {
		return errors.New("the workspace is among cc4u's own settings or state, which commands may not see; work in another folder")
	}
	temp, err := os.MkdirTemp("", "cc4u-")
	if err != nil {
		return fmt.Errorf("commands can't have a temporary folder (%w); set TMPDIR to a folder that you can write to", err)
	}
	s.temp = resolve(temp)
	if s.janitor, err = hireJanitor(leftovers{Temp: s.temp}, nil); err != nil {
		return err
	}
	if s.env, err = environment(s.temp); err != nil {
		return err
	}
	s.roots = slices.Clone(s.config.Dirs)
	for _, dir := range s.config.Dirs {
		s.roots = append(s.roots, enclosingGitDirs(dir)...)
	}
	return s.probe()
}

// probe runs a command, since only that shows whether the system allows all that a sandbox needs.
func (s *Sandbox) probe() error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	var said strings.Builder
	cmd := exec.Command("/bin/sh", "-c", ":")
	cmd.Dir = "/"
	p, err := s.start(cmd, ReadOnly, &said)
	if err != nil {
		return err
	}
	exit, err := p.wait(ctx)
	if err == nil && exit.Code != 0 {
		err = errors.New(exit.String())
	}
	if err != nil {
		return fmt.Errorf("%s can't make a sandbox here (%w: %s); %s", s.program, err, strings.TrimSpace(said.String()), probeAdvice)
	}
	return nil
}

// CheckWritable is Check for commands that change the workspace, whose own layout can stand in the way.
func (s *Sandbox) CheckWritable() error {
	err := s.Check()
	if err == nil {
		_, err = s.layout(ReadWrite)
	}
	return err
}

// Start is proc.Start inside the sandbox. Only cmd's Path, Args, Dir and Env count.
func (s *Sandbox) Start(cmd *exec.Cmd, access Access, out io.Writer) (*Process, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	return s.start(cmd, access, out)
}

func (s *Sandbox) start(cmd *exec.Cmd, access Access, out io.Writer) (*Process, error) {
	l, err := s.layout(access)
	if err != nil {
		return nil, err
	}
	inner := exec.Command(cmd.Path, cmd.Args[1:]...)
	inner.Dir, inner.Env = cmd.Dir, slices.Concat(cmd.Env, s.env)
	outer, finish, err := confine(s.program, inner, l)
	if err != nil {
		return nil, err
	}
	p := &Process{out: out, signs: newSigns(l, access), finish: finish}
	if p.tree, err = proc.Start(outer, io.MultiWriter(out, p.signs)); err != nil {
		finish()
		return nil, err
	}
	return p, nil
}

// Close removes the temporary folder. Every command must have ended.
func (s *Sandbox) Close() {
	s.open.Do(func() { s.unusable = errors.New("the session has ended") })
	leftovers{Temp: s.temp}.clear()
	s.janitor.dismiss()
}

// Process is a command in the sandbox.
type Process struct {
	tree   *proc.Tree
	out    io.Writer
	signs  *signs
	finish func() (undone []string)
}

// Wait is that of proc.Tree. If the sandbox seems to have made the command fail, the output ends by saying how.
func (p *Process) Wait(ctx context.Context) (proc.Exit, error) {
	exit, err := p.wait(ctx)
	if why := p.signs.explain(exit.Code != 0); why != "" {
		fmt.Fprintf(p.out, "\n[%s]\n", why)
	}
	return exit, err
}

func (p *Process) wait(ctx context.Context) (proc.Exit, error) {
	exit, err := p.tree.Wait(ctx)
	for _, undone := range p.finish() {
		fmt.Fprintf(p.out, "\n[%s Tell the user.]\n", undone)
	}
	return exit, err
}
