package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"cc4u/internal/config"
	"cc4u/internal/llm"
	"cc4u/internal/llm/local"
)

const (
	requestTimeout = time.Minute // a server on this computer may have to load its model first
	replyTokens    = 16          // the least that every provider takes
)

// checkKeys speaks only of a fault, which loading the settings passes over.
func checkKeys(dirs config.Dirs) []Check {
	if _, err := dirs.Logins(); err != nil {
		return []Check{failed("keys", Warn, err, "make the file readable, or delete it")}
	}
	return nil
}

func checkProvider(ctx context.Context, o Options, settings config.Settings) []Check {
	endpoint, model, err := settings.Resolve()
	switch {
	case err != nil:
		return []Check{failed("provider", Fail, err, "run cc4u login")}
	case !settings.CanLimitCost(model):
		return []Check{{"provider", Fail, "maxCost is set, but the price of " + model.ID + " is unknown", `give it under "models" in the settings`}}
	case settings.StartsServer():
		return checkLocal(o.Dirs, settings, model)
	}
	found := Check{"provider", OK, fmt.Sprintf("%s with %s at %s, %s", endpoint.Name, model.ID, withoutPassword(endpoint.BaseURL), keySource(endpoint)), ""}
	if o.Offline {
		return []Check{found, {"request", Info, "not sent, because of --offline", ""}}
	}
	return []Check{found, checkRequest(ctx, o.NewClient(endpoint), endpoint, model, settings.Effort)}
}

func keySource(endpoint llm.Endpoint) string {
	switch {
	case endpoint.Key == "":
		return "no key needed"
	case endpoint.Stored:
		return "key from cc4u login"
	}
	return "key from " + endpoint.KeyFrom
}

func withoutPassword(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Redacted()
	}
	return address
}

// checkRequest tries once, with nothing of the project in the request.
func checkRequest(ctx context.Context, client llm.Provider, endpoint llm.Endpoint, model llm.Model, effort string) Check {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	model.MaxOutput = replyTokens
	hello := &llm.Message{Role: llm.User, Blocks: []llm.Block{llm.Text("Say OK.")}}
	request := &llm.Request{Model: model, Effort: effort, System: "Answer in one word.", Messages: []*llm.Message{hello}, OneOff: true}
	_, err := client.Stream(ctx, request, func(llm.Progress) {})
	switch {
	case err == nil:
		return Check{"request", OK, model.ID + " answered", ""}
	case ctx.Err() != nil:
		return Check{"request", Fail, endpoint.Name + " gave no answer within a minute", "check the base URL, the network and HTTPS_PROXY"}
	case llm.FailureOf(err) == llm.Transient: // which the agent would retry
		return failed("request", Warn, withoutKey(err, endpoint.Key), "try again in a while")
	}
	return failed("request", Fail, withoutKey(err, endpoint.Key), "check the base URL, the key and the model's name")
}

// withoutKey is for servers that quote the key they refuse: people paste this report into bug reports.
func withoutKey(err error, key string) error {
	if key == "" {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), key, "[key]"))
}

// checkLocal starts nothing, since loading a model can take minutes and gigabytes.
func checkLocal(dirs config.Dirs, settings config.Settings, model llm.Model) []Check {
	server := Check{Name: "provider", Status: OK}
	if program, err := local.FindProgram(settings.Providers[config.Local].Program); err != nil {
		server = failed("provider", Fail, err, "install llama.cpp")
	} else {
		server.Detail = "local, with " + program + ", no key needed"
	}
	return []Check{server, checkWeights(dirs, model.ID)}
}

func checkWeights(dirs config.Dirs, model string) Check {
	if model == config.DefaultLocalModel {
		if !local.Default.IsIn(dirs.Models()) {
			return Check{"model", Warn, local.Default.String() + " is not downloaded", "run `cc4u --provider local` in a terminal, and agree"}
		}
		model = local.Default.Path(dirs.Models())
	}
	if err := local.CheckFile(model); err != nil {
		return failed("model", Fail, err, "give --model the path of a .gguf file")
	}
	return Check{"model", OK, model, ""}
}
