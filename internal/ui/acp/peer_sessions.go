package acp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/config"
	stored "cc4u/internal/session"
	"cc4u/internal/workspace"
)

func (p *peer) NewSession(ctx context.Context, request sdk.NewSessionRequest) (sdk.NewSessionResponse, error) {
	s, err := p.open("", request.Cwd, request.AdditionalDirectories, request.McpServers)
	if err != nil {
		return sdk.NewSessionResponse{}, err
	}
	// ctx ends once the response is sent. Before that, the client would not know whose updates these are.
	context.AfterFunc(ctx, func() { s.follow(p) })
	return sdk.NewSessionResponse{SessionId: s.id, Modes: s.modes()}, nil
}

func (p *peer) LoadSession(_ context.Context, request sdk.LoadSessionRequest) (sdk.LoadSessionResponse, error) {
	s, err := p.reopen(request.SessionId, request.Cwd, request.AdditionalDirectories, request.McpServers)
	if err != nil {
		return sdk.LoadSessionResponse{}, err
	}
	s.rejoin(p, true)
	return sdk.LoadSessionResponse{Modes: s.modes()}, nil
}

func (p *peer) ResumeSession(_ context.Context, request sdk.ResumeSessionRequest) (sdk.ResumeSessionResponse, error) {
	s, err := p.reopen(request.SessionId, request.Cwd, request.AdditionalDirectories, request.McpServers)
	if err != nil {
		return sdk.ResumeSessionResponse{}, err
	}
	s.rejoin(p, false)
	return sdk.ResumeSessionResponse{Modes: s.modes()}, nil
}

func (p *peer) reopen(id sdk.SessionId, cwd string, dirs []string, servers []sdk.McpServer) (*session, error) {
	ref, err := p.server.find(id)
	if err != nil {
		return nil, err
	}
	// Opening checks this too, but the session may be open already.
	if info, err := ref.Info(); err == nil && areDifferentFolders(info.Workspace, cwd) {
		return nil, refuse(codeBadParams, "session %s belongs to %s; open that folder to go on with it", id, info.Workspace)
	}
	return p.open(id, cwd, dirs, servers)
}

// areDifferentFolders is false if either is gone: a session may follow a project that was moved.
func areDifferentFolders(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && !os.SameFile(infoA, infoB)
}

func (p *peer) open(id sdk.SessionId, cwd string, dirs []string, servers []sdk.McpServer) (*session, error) {
	options := p.server.options
	root, err := rootOf(cwd)
	if err != nil {
		return nil, err
	}
	options.Dir, options.Resume, options.MCPServers = root, string(id), mcpServers(servers)
	options.Flags.AddDirs = slices.Concat(options.Flags.AddDirs, dirs)
	s, err := p.server.open(options)
	return s, explain(err)
}

func rootOf(cwd string) (string, error) {
	if !filepath.IsAbs(cwd) {
		return "", refuse(codeBadParams, "cwd must be an absolute path, not %q", cwd)
	}
	folder, err := workspace.Open(cwd)
	if err != nil {
		return "", refuse(codeBadParams, "%v", err)
	}
	return folder.Root(), nil
}

// mcpServers leaves out the transports that Initialize doesn't offer.
func mcpServers(given []sdk.McpServer) map[string]config.MCPServer {
	servers := map[string]config.MCPServer{}
	for _, server := range given {
		pairs := map[string]string{}
		switch stdio, http := server.Stdio, server.Http; {
		case stdio != nil:
			for _, variable := range stdio.Env {
				pairs[variable.Name] = variable.Value
			}
			servers[stdio.Name] = config.MCPServer{Type: "stdio", Command: stdio.Command, Args: stdio.Args, Env: pairs}
		case http != nil:
			for _, header := range http.Headers {
				pairs[header.Name] = header.Value
			}
			servers[http.Name] = config.MCPServer{Type: "http", URL: http.Url, Headers: pairs}
		}
	}
	return servers
}

func (p *peer) ListSessions(_ context.Context, request sdk.ListSessionsRequest) (sdk.ListSessionsResponse, error) {
	refs, err := p.server.list(request.Cwd)
	response := sdk.ListSessionsResponse{Sessions: []sdk.SessionInfo{}}
	for _, ref := range refs {
		if summary, err := ref.Summary(); err == nil { // cc4u sessions names the damaged ones
			info := sdk.SessionInfo{SessionId: sdk.SessionId(ref.ID), Cwd: summary.Workspace, UpdatedAt: new(ref.Updated.UTC().Format(time.RFC3339))}
			if summary.Name != "" {
				info.Title = &summary.Name
			}
			response.Sessions = append(response.Sessions, info)
		}
	}
	return response, explain(err)
}

func (s *Server) list(cwd *string) ([]stored.Ref, error) {
	if cwd == nil {
		return s.store.All()
	}
	root, err := rootOf(*cwd)
	if err != nil {
		return nil, err
	}
	return s.store.List(root)
}

func (p *peer) UnstableSetSessionTitle(_ context.Context, request sdk.UnstableSetSessionTitleRequest) (response sdk.UnstableSetSessionTitleResponse, _ error) {
	ref, err := p.server.find(request.SessionId)
	if err != nil {
		return response, err
	}
	if err := ref.Rename(request.Title); err != nil {
		return response, refuse(codeBadParams, "%v", err)
	}
	if s, err := p.server.session(request.SessionId); err == nil {
		s.tellTitle()
	}
	return response, nil
}

func (p *peer) CloseSession(_ context.Context, request sdk.CloseSessionRequest) (sdk.CloseSessionResponse, error) {
	return sdk.CloseSessionResponse{}, explain(p.server.closeSession(request.SessionId))
}

// DeleteSession succeeds on one that is gone already, as an empty session is once it has been closed.
func (p *peer) DeleteSession(_ context.Context, request sdk.DeleteSessionRequest) (sdk.DeleteSessionResponse, error) {
	err := p.server.closeSession(request.SessionId)
	if ref, missing := p.server.find(request.SessionId); missing == nil {
		err = errors.Join(err, ref.Delete())
	}
	return sdk.DeleteSessionResponse{}, explain(err)
}
