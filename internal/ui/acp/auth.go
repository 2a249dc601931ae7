package acp

import (
	"context"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/app"
)

const (
	// LoginFlag makes the command that an IDE was given ask for a key instead of serving.
	LoginFlag = "login"

	loginMethod sdk.AuthMethodId = "cc4u-login"
)

// authMethod is cc4u login: in a terminal of the client's if it has one, and otherwise in the user's own.
func authMethod(hasTerminal bool) sdk.AuthMethod {
	const name = "Log in to a provider"
	if hasTerminal {
		return sdk.AuthMethod{Terminal: &sdk.AuthMethodTerminalInline{
			Type: "terminal", Id: loginMethod, Name: name, Description: new("Choose a provider and store its key"), Args: []string{"--" + LoginFlag},
		}}
	}
	return sdk.AuthMethod{Agent: &sdk.AuthMethodAgent{Id: loginMethod, Name: name, Description: new("Run `cc4u login` in a terminal, then choose this")}}
}

// Authenticate succeeds once there is a key. Only the first request can tell whether the provider takes it.
func (p *peer) Authenticate(_ context.Context, request sdk.AuthenticateRequest) (response sdk.AuthenticateResponse, _ error) {
	if request.MethodId != loginMethod {
		return response, refuse(codeBadParams, "there is no method %q; use %s", request.MethodId, loginMethod)
	}
	return response, explain(app.CheckKey(p.server.options))
}
