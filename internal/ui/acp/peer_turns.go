package acp

import (
	"context"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/agent"
	"cc4u/internal/permission"
)

func (p *peer) Prompt(ctx context.Context, request sdk.PromptRequest) (sdk.PromptResponse, error) {
	s, err := p.server.session(request.SessionId)
	if err != nil {
		return sdk.PromptResponse{}, err
	}
	text, err := s.promptText(request.Prompt)
	if err != nil {
		return sdk.PromptResponse{}, err
	}
	s.follow(p)

	// The client can cancel its prompt, but losing the connection doesn't.
	lasting, cancel := context.WithCancel(p.wanted)
	defer cancel()
	context.AfterFunc(ctx, func() {
		if !p.gone() {
			cancel()
		}
	})
	switch outcome := s.prompt(lasting, p, text); outcome.Reason {
	case agent.Failed, agent.ByHook:
		return sdk.PromptResponse{}, refuse(codeInternal, "%s", outcome.Error)
	case agent.Interrupted:
		return sdk.PromptResponse{StopReason: sdk.StopReasonCancelled}, nil
	case agent.MaxTurns, agent.MaxCost, agent.Repeating:
		return sdk.PromptResponse{StopReason: sdk.StopReasonMaxTurnRequests}, nil
	case agent.Refused:
		return sdk.PromptResponse{StopReason: sdk.StopReasonRefusal}, nil
	default:
		return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, nil
	}
}

// Cancel also reaches a turn that an earlier connection began.
func (p *peer) Cancel(_ context.Context, request sdk.CancelNotification) error {
	if s, err := p.server.session(request.SessionId); err == nil {
		s.interrupt()
	}
	return nil
}

func (p *peer) SetSessionMode(_ context.Context, request sdk.SetSessionModeRequest) (response sdk.SetSessionModeResponse, _ error) {
	s, err := p.server.session(request.SessionId)
	if err != nil {
		return response, err
	}
	mode, err := permission.ParseMode(strings.ToLower(string(request.ModeId)))
	if err != nil {
		return response, refuse(codeBadParams, "%v", err)
	}
	return response, explain(s.setMode(mode))
}
