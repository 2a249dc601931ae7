package acp

import (
	"context"
	"sync/atomic"

	sdk "github.com/coder/acp-go-sdk"
)

// metaKey holds what cc4u adds to a message of the protocol.
const metaKey = "cc4u"

// peer is one connection. Its exported methods are the protocol's.
type peer struct {
	server *Server
	conn   *sdk.AgentSideConnection
	ctx    context.Context // ends with the connection
	wanted context.Context // ends when its prompts should

	extended atomic.Bool // it takes cc4u's additions, as the window in the Editor does
	notices  atomic.Bool // it shows notices apart from the model's words
}

func (p *peer) Initialize(_ context.Context, request sdk.InitializeRequest) (sdk.InitializeResponse, error) {
	var extended bool
	can := request.ClientCapabilities
	p.extended.Store(can.Meta.Get(metaKey, &extended) == nil && extended)
	p.notices.Store(can.Session != nil && can.Session.Notices != nil)
	return sdk.InitializeResponse{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		AgentInfo:       &sdk.Implementation{Name: "cc4u", Version: p.server.version},
		AuthMethods:     []sdk.AuthMethod{authMethod(can.Auth.Terminal)},
		AgentCapabilities: sdk.AgentCapabilities{
			LoadSession:        true,
			McpCapabilities:    sdk.McpCapabilities{Http: true},
			PromptCapabilities: sdk.PromptCapabilities{EmbeddedContext: true, Image: true},
			SessionCapabilities: sdk.SessionCapabilities{
				List: &sdk.SessionListCapabilities{}, Resume: &sdk.SessionResumeCapabilities{}, Title: &sdk.SessionTitleCapabilities{},
				Close: &sdk.SessionCloseCapabilities{}, Delete: &sdk.SessionDeleteCapabilities{},
				AdditionalDirectories: &sdk.SessionAdditionalDirectoriesCapabilities{},
			},
		},
	}, nil
}

func (p *peer) Logout(context.Context, sdk.LogoutRequest) (sdk.LogoutResponse, error) {
	return sdk.LogoutResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodLogout)
}

func (p *peer) SetSessionConfigOption(context.Context, sdk.SetSessionConfigOptionRequest) (sdk.SetSessionConfigOptionResponse, error) {
	return sdk.SetSessionConfigOptionResponse{}, sdk.NewMethodNotFound(sdk.AgentMethodSessionSetConfigOption)
}

// gone reports whether the connection has ended. The SDK knows it before it cancels the requests under way.
func (p *peer) gone() bool {
	select {
	case <-p.conn.Done():
		return true
	default:
		return false
	}
}

func meta(value any) (m sdk.Meta) {
	_ = m.Set(metaKey, value) // our own structs always encode
	return m
}
