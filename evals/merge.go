package main

import (
	"context"
	"errors"
	"strings"
)

// branches are two people's changes, for a task that starts in the middle of their merge.
type branches struct {
	Ours   []fileEdit `yaml:"ours"`
	Theirs []fileEdit `yaml:"theirs"`
}

func (p project) beginMerge(ctx context.Context, b *branches) error {
	if _, err := p.git(ctx, "checkout", "--quiet", "-b", "teammate"); err != nil {
		return err
	}
	if err := p.commit(ctx, "A teammate's work", b.Theirs); err != nil {
		return err
	}
	if _, err := p.git(ctx, "checkout", "--quiet", "main"); err != nil {
		return err
	}
	if err := p.commit(ctx, "My work", b.Ours); err != nil {
		return err
	}
	_, mergeErr := p.git(ctx, append(asAuthor, "merge", "--no-commit", "teammate")...)
	if files, err := p.unmerged(ctx); err != nil || len(files) == 0 {
		return errors.Join(errors.New("the merge has no conflict"), mergeErr, err)
	}
	return nil
}

func (p project) unmerged(ctx context.Context) ([]string, error) {
	out, err := p.git(ctx, "diff", "--name-only", "--diff-filter=U", "-z")
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}
