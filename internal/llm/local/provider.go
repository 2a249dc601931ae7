package local

import (
	"context"
	"time"

	"cc4u/internal/llm"
	"cc4u/internal/llm/openai"
)

// A crash breaks the connection a moment before the process is known to have ended.
const deathGrace = time.Second

// Provider is an llm.Provider for one conversation. It starts the server if that isn't running.
type Provider struct {
	Keeper   *Keeper
	Spec     Spec
	Endpoint llm.Endpoint // all but the URL and the key
	Notify   func(string)

	server *server
	client *openai.Client
}

// Stream implements llm.Provider.
func (p *Provider) Stream(ctx context.Context, req *llm.Request, progress func(llm.Progress)) (*llm.Reply, error) {
	server, err := p.Keeper.ready(ctx, p.Spec, p.Notify)
	if err != nil {
		return nil, err
	}
	if server != p.server {
		at := p.Endpoint
		at.BaseURL, at.Key, at.LlamaCpp = server.url+"/v1", server.key, true
		p.server, p.client = server, openai.New(at)
	}
	reply, err := p.client.Stream(ctx, req, progress)
	if failure := llm.FailureOf(err); failure == llm.Transient || failure == llm.Unreachable {
		select {
		case <-server.ended: // most often for lack of memory, so a retry would crash it again
			return nil, server.death
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(deathGrace):
		}
	}
	return reply, err
}
