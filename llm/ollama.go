package llm

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// fewestBytesPerToken is about the least that passages in JSON come to.
const fewestBytesPerToken = 3

// learnContext asks an Ollama server, after a reply, what context it gave the model. Ollama drops
// the oldest messages of a prompt that does not fit, and the question is too short for its counts to show that.
func (c *Client) learnContext(ctx context.Context, reply []byte) {
	isOllama := c.endpoint.Provider == "ollama" || bytes.Contains(reply, []byte(`"system_fingerprint":"fp_ollama"`))
	if !isOllama || c.contextSize.Load() != 0 {
		return
	}
	// Old versions do not say, and are not asked again.
	defer c.contextSize.CompareAndSwap(0, -1)
	x := &exchange{client: c}
	if x.run(ctx, http.MethodGet, strings.TrimSuffix(bareURL(c.endpoint.access.url), "/v1")+"/api/ps", nil) != nil {
		return
	}
	var loaded struct {
		Models []struct {
			Name string `json:"name"`
			Size int64  `json:"context_length"`
		} `json:"models"`
	}
	_ = decodeLoosely(x.body, &loaded) // Without an answer, the meter still sees the larger cuts.
	for _, model := range loaded.Models {
		if strings.EqualFold(model.Name, c.endpoint.Model) || strings.EqualFold(model.Name, c.endpoint.Model+":latest") {
			c.contextSize.Store(model.Size)
		}
	}
}

// checkContext fails a conversation that may not have fitted the context, if that is known.
// It errs towards failing: an error is played again, and a wrong score is published.
func (c *Client) checkContext(request Request) *Error {
	size := int(c.contextSize.Load())
	if size <= 0 {
		return nil
	}
	// The turn before was counted whole, so only what came since is estimated.
	counted, since := 0, 0
	for _, message := range slices.Backward(request.Messages) {
		since += len(message.encoded)
		if message.role == roleAssistant && message.prompt.tokens > 0 {
			counted = message.prompt.tokens
			break
		}
	}
	needed := counted + since/fewestBytesPerToken
	if counted == 0 {
		// A first turn has no older message to lose, so it gets no margin.
		needed = since / bytesPerToken
	}
	if needed <= size {
		return nil
	}
	return c.meter.cut(fmt.Sprintf("a prompt of up to %d tokens does not fit Ollama's context of %d, and Ollama would cut it without saying so", needed, size))
}
