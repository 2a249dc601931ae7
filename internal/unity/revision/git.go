package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// repository runs git in a project's folder. Looking at a project must not run its code,
// so whatever program the repository's configuration could start is turned off.
type repository struct {
	program string
	dir     string
	env     []string
}

func open(ctx context.Context, dir string) (*repository, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, errors.New("comparing with a revision needs git, which is not on the PATH")
	}
	folder, _ := filepath.EvalSymlinks(filepath.Dir(program)) // LookPath has just been there
	if rel, err := filepath.Rel(dir, folder); err == nil && filepath.IsLocal(rel) {
		return nil, fmt.Errorf("%s is in the project, whose programs are not run; remove it, or take its folder off the PATH", program)
	}
	// An empty list of protocols keeps a partial clone from fetching.
	repo := &repository{program, dir, append(os.Environ(), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_ALLOW_PROTOCOL=", "GIT_LITERAL_PATHSPECS=0")}
	keys, err := repo.list(ctx, "config", "-z", "--name-only", "--list")
	if err != nil {
		return nil, err
	}
	// The environment carries these because -c can't: a filter's name may hold "=".
	settings := [][2]string{{"core.fsmonitor", ""}, {"core.hooksPath", os.DevNull}, {"diff.autoRefreshIndex", "true"}}
	for _, key := range keys {
		if strings.HasPrefix(key, "filter.") {
			settings = append(settings, [2]string{key, ""})
		}
	}
	repo.configure(settings)
	return repo, nil
}

// configure adds to the settings that the environment already has, such as the safe.directory of a CI job.
func (r *repository) configure(settings [][2]string) {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, setting := range settings {
		r.env = append(r.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, setting[1]))
		count++
	}
	r.env = append(r.env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}

// resolve returns the ID of the commit that rev names.
func (r *repository) resolve(ctx context.Context, rev string) (string, error) {
	unknown := fmt.Errorf("git knows no revision %q: name a commit, a branch or a tag, and in a shallow clone fetch it first", rev)
	if strings.HasPrefix(rev, "-") {
		return "", unknown
	}
	out, err := r.output(ctx, "rev-parse", "--verify", "--quiet", rev+"^{commit}")
	switch exit, _ := errors.AsType[*exec.ExitError](err); {
	case err == nil && !strings.HasPrefix(out, "^"):
		return strings.TrimSpace(out), nil
	case err == nil || exit != nil && exit.ExitCode() == 1:
		return "", unknown
	case exit != nil && bytes.Contains(exit.Stderr, []byte("not a git repository")):
		return "", fmt.Errorf("%s is not in a git repository, so there is no revision to compare with", r.dir)
	}
	return "", err
}

func (r *repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.program, args...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

func (r *repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s (%w)", args[0], bytes.TrimSpace(exit.Stderr), err)
	}
	return string(out), err
}

// list runs a command whose fields end in NUL.
func (r *repository) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.output(ctx, args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}
