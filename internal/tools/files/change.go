package files

import (
	"cmp"
	"context"
	"fmt"

	"cc4u/internal/textfile"
	"cc4u/internal/tool"
	"cc4u/internal/unity/meta"
)

// draft is a change that is yet to be written.
type draft struct {
	textfile.Change
	summary string   // for the model
	seen    coverage // of the new content
	warning string   // for the model and the user
}

// changeFunc works out the new content of a file. It writes nothing.
type changeFunc func(abs string, hints textfile.Hints) (draft, error)

// prepareChange is what write and edit have in common.
func (c Config) prepareChange(path, encoding string, plan changeFunc) (tool.Action, error) {
	hints, err := c.hints(encoding)
	if err != nil {
		return tool.Action{}, err
	}
	abs, err := c.Workspace.ResolveWrite(path)
	if err != nil {
		return tool.Action{}, err
	}
	name := c.Workspace.Rel(abs)
	run := func(ctx context.Context) (tool.Result, error) {
		unlock, err := c.Workspace.Lock(ctx)
		if err != nil {
			return tool.Result{}, err
		}
		defer unlock()
		change, err := plan(abs, hints)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return tool.Result{}, err
		}
		// Here, not in the workspace's review: only here is it known that the model wrote the text.
		if err := meta.Vet(ctx, c.Workspace.Root(), abs, change.Data); err != nil {
			return tool.Result{}, err
		}
		oldGUID := meta.GUIDOf(abs)
		if err := c.Workspace.WriteFile(abs, change.Data); err != nil {
			return tool.Result{}, err
		}
		if guid := meta.GUIDOf(abs); guid != oldGUID {
			change.summary += ", with a .meta file (guid: " + guid + ")"
		}
		return tool.Result{
			Text: withNotes(change.summary, change.warning), Notice: change.warning,
			Diff: change.Diff(name), Files: c.Versions.record(abs, change.Data, change.seen, true),
		}, nil
	}
	preview := func(context.Context) (string, error) {
		change, err := plan(abs, hints)
		if err != nil {
			return "", err
		}
		return change.Diff(name), nil
	}
	return tool.Action{Title: name, Effect: tool.Write, Paths: []string{abs}, Preview: preview, Run: run}, nil
}

// load returns a file that is about to be changed, unless someone else changed it after the model saw it.
func (c Config) load(abs string, hints textfile.Hints) (doc *textfile.Document, seen coverage, err error) {
	src, err := c.open(abs)
	if err != nil {
		return nil, nil, err
	}
	defer src.Close()
	if !src.whole {
		return nil, nil, fmt.Errorf("%s is over %d MB; change it with a shell command", src.name, textfile.MaxSize>>20)
	}
	seen, stale := c.Versions.compare(abs, src.head)
	if stale {
		return nil, nil, fmt.Errorf("%s has changed since you last saw it; read it again, then redo your change", src.name)
	}
	if doc, err = textfile.Parse(src.head, hints); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", src.name, err)
	}
	return doc, seen, nil
}
