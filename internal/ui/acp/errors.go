package acp

import (
	"errors"
	"fmt"

	sdk "github.com/coder/acp-go-sdk"

	"cc4u/internal/config"
)

// The protocol's error codes.
const (
	codeNeedsLogin = -32000
	codeNotFound   = -32002
	codeBadParams  = -32602
	codeInternal   = -32603
)

// refuse puts the cause in the message, which is what clients show. The SDK's errors say only "Internal error" there.
func refuse(code int, format string, args ...any) error {
	return sdk.NewRequestError(code, fmt.Sprintf(format, args...), nil)
}

// explain words any error for the client.
func explain(err error) error {
	if _, worded := errors.AsType[*sdk.RequestError](err); err == nil || worded {
		return err
	}
	if errors.Is(err, config.ErrNoKey) {
		return refuse(codeNeedsLogin, "%v", err)
	}
	return refuse(codeInternal, "%v", err)
}
