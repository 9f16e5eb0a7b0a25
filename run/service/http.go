package service

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"citetrap/internal/retry"
	"citetrap/internal/terminal"
	"citetrap/llm"
)

// At returns the service that takes a POST at a URL. role names it in messages.
func At(role, address string, options llm.Options) (*Service, error) {
	target, err := url.Parse(strings.TrimSpace(address))
	if err != nil || target.Scheme != "http" && target.Scheme != "https" || target.Hostname() == "" {
		// The address is not repeated, since it may hold a secret.
		return nil, fmt.Errorf("the address of the %s must be a URL that starts with http:// or https://", role)
	}
	hide, client := llm.Hider(target), llm.NewHTTPClient()
	shown := llm.ShownURL(address)
	s := newService(role, shown, shown+"?"+hide(target.RawQuery), options)
	s.send = func(ctx context.Context, request []byte) ([]byte, *failure) {
		reply, failed := post(ctx, client, target, request)
		if failed != nil {
			failed.message = shown + ": " + terminal.Shorten(llm.HideKeys(hide(failed.message)), 300)
		}
		return reply, failed
	}
	return s, nil
}

func post(ctx context.Context, client *http.Client, target *url.URL, body []byte) ([]byte, *failure) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, brokenOff(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return nil, brokenOff(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return nil, brokenOff(err)
	}
	status := response.StatusCode
	if status/100 == 2 {
		return reply, nil
	}
	failed := &failure{message: strings.TrimSpace(response.Status + " " + string(reply))}
	if target.RawQuery != "" {
		failed.message = strings.ReplaceAll(failed.message, target.RawQuery, "…")
	}
	failed.wait, failed.busy = retry.Asked(response.Header)
	failed.busy = failed.busy || status == http.StatusTooManyRequests
	failed.passing = failed.busy || status >= 500 || status == http.StatusRequestTimeout
	failed.setUp = status/100 == 3 || status >= http.StatusUnauthorized && status <= http.StatusMethodNotAllowed
	return nil, failed
}

func brokenOff(err error) *failure {
	if inURL, ok := errors.AsType[*url.Error](err); ok {
		err = inURL.Err // the wrapper quotes the whole address
	}
	operation, _ := errors.AsType[*net.OpError](err)
	return &failure{message: err.Error(), passing: true, setUp: operation != nil && operation.Op == "dial"}
}
