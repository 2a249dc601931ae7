package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/app"
	"cc4u/internal/tool"
)

// The answers to choose from.
const (
	allowOnce   sdk.PermissionOptionId = "allow"
	allowAlways sdk.PermissionOptionId = "always"
	reject      sdk.PermissionOptionId = "reject"
)

// question is an approval that is open. Each client that follows the session is asked, and the first answer counts.
type question struct {
	app.Approval
	ctx     context.Context // ends when it is answered, or the turn is
	answers chan answer
}

type answer struct {
	app.Answer
	err   error
	stops bool // the user has cancelled the turn, and the notification of that may be yet to come
}

// approve waits for as long as it takes: a client that has gone may be back after a script reload.
func (s *session) approve(ctx context.Context, approval app.Approval) (app.Answer, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	q := &question{approval, ctx, make(chan answer, 1)}
	command := q.Call.ID == "" // of the user's, which no result will follow
	if command {
		q.Call.ID = app.UserCallPrefix + rand.Text()
	}
	s.mu.Lock()
	s.questions = append(s.questions, q)
	for _, v := range s.views {
		go v.ask(q)
	}
	s.mu.Unlock()

	var a answer
	select {
	case a = <-q.answers:
	case <-ctx.Done():
		a.err = ctx.Err()
	}
	if a.stops {
		s.interrupt()
	}
	after := sdk.ToolCallStatusFailed
	switch {
	case a.Allow && command:
		after = sdk.ToolCallStatusCompleted
	case a.Allow:
		after = sdk.ToolCallStatusInProgress
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.questions = slices.DeleteFunc(s.questions, func(other *question) bool { return other == q })
	for _, v := range s.views {
		if (a.Allow || command) && !v.peer.extended.Load() { // an IDE keeps the question as the call's state
			v.send(sdk.UpdateToolCall(sdk.ToolCallId(q.Call.ID), sdk.WithUpdateStatus(after)))
		}
	}
	return a.Answer, a.err
}

// ask runs outside the session's lock.
func (v *view) ask(q *question) {
	ctx, cancel := context.WithCancel(q.ctx)
	defer cancel()
	defer context.AfterFunc(v.ctx, cancel)()
	response, err := v.peer.conn.RequestPermission(ctx, v.permissionRequest(q.Approval))
	var a answer
	switch chosen := response.Outcome.Selected; {
	case err != nil && (ctx.Err() != nil || v.peer.gone()):
		return
	case err != nil:
		a.err = fmt.Errorf("denied, because the client could not ask the user: %w", err)
	case chosen == nil:
		a.err, a.stops = context.Canceled, true
	default:
		a.Always = chosen.OptionId == allowAlways && len(q.Rules) > 0
		a.Allow = chosen.OptionId == allowOnce || a.Always
	}
	select {
	case q.answers <- a:
	default:
	}
}

func (v *view) permissionRequest(approval app.Approval) sdk.RequestPermissionRequest {
	action, path := approval.Action, v.root
	if len(action.Paths) > 0 {
		path = action.Paths[0]
	}
	content := v.peer.diffContent(path, approval.Diff)
	if action.Effect == tool.Execute || approval.Diff == "" { // in full, which a title may not be
		if whole := cmp.Or(action.Command, string(approval.Call.Input)); whole != "" {
			content = append(content, v.peer.verbatim(whole))
		}
	}
	if !v.peer.extended.Load() {
		content = append(content, sdk.ToolContent(sdk.TextBlock(approval.Reason)))
	}

	options := []sdk.PermissionOption{{OptionId: allowOnce, Kind: sdk.PermissionOptionKindAllowOnce, Name: "Allow once"}}
	if len(approval.Rules) > 0 {
		name := "Always in this folder: " + strings.Join(approval.Rules, ", ")
		options = append(options, sdk.PermissionOption{OptionId: allowAlways, Kind: sdk.PermissionOptionKindAllowAlways, Name: name})
	}
	return sdk.RequestPermissionRequest{
		SessionId: v.session,
		Options:   append(options, sdk.PermissionOption{OptionId: reject, Kind: sdk.PermissionOptionKindRejectOnce, Name: "Reject"}),
		ToolCall: sdk.ToolCallUpdate{
			ToolCallId: sdk.ToolCallId(approval.Call.ID), Title: sdk.PatchSet(callTitle(approval.Call.Name, cmp.Or(action.Title, action.Command))),
			Kind: sdk.PatchSet(kindOf(approval.Call.Name)), Status: sdk.PatchSet(sdk.ToolCallStatusPending), Content: sdk.PatchSet(content),
			Meta: v.peer.callMeta(callMeta{Diff: approval.Diff, Reason: approval.Reason}),
		},
	}
}
