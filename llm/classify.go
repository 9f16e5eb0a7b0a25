package llm

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"citetrap/internal/text"
)

// Servers agree on statuses less than on words, so these read the lower-case complaint.
var (
	saysBadKey = text.Matcher(`(invalid|incorrect|missing|valid|expired)[ _-](x-)?api[ _-]?key`, `api[ _-]?key[ _](is )?(not valid|invalid|expired)`,
		`authentication_error`, `unauthenticated`)
	saysNoCredit = text.Matcher(`insufficient[ _](quota|balance|credit|funds)`, `credit balance`, `(no|out of|all available|more) credits?\b`,
		`(spending|billing|usage)[ _](hard[ _])?limit`, `billing_not_active`)
	saysQuota     = text.Matcher(`exceeded your current quota`)
	saysPerDay    = text.Matcher(`per[ _-]?(day|month)`)
	saysDaily     = text.Matcher(`daily`, `monthly`)
	saysPerMinute = text.Matcher(`per[ _-]?(min|sec)`)
	saysNoModel   = text.Matcher(`model_not_(found|available)`, `model_decommissioned`, `(unknown|invalid|no such)[ _]model`, `not a valid model`,
		`\bmodel:? (\S+ )?(was |is )?(not found|does not exist|not exist)`)
	saysOverflow = text.Matcher(`context[ _](length|window|size)`, `maximum (prompt|model) length`, `(prompt|input) is too long`,
		`input token count.*exceeds`, `exceeds? the (available )?context`, `max_new_tokens. must be <=`, `reduce the length of the messages`)
	saysPromptTooLong = text.Matcher(`maximum context length`, `context_length_exceeded`, `exceeds the available context`)
	saysFiltered      = text.Matcher(`content[ _](filter|policy|management)`, `moderation`, `was flagged`, `invalid_prompt`, `prohibited_content`,
		`content exists risk`, `data_inspection_failed`, `violates usage guidelines`, `(cyber|bio|misalignment)_policy`)
	saysBadToolCall = text.Matcher(`tool_use_failed`, `output_parse_failed`, `(error parsing|failed to parse) tool call`, `failed to call a function`,
		`failed to parse input at pos`, `model produced output that does not match`)
	saysNoTools = text.Matcher(`(not support|unsupported|unrecognized|unknown|that support)\b.{0,40}\b(tool|function)`,
		`\b(tool|function).{0,80}(not supported|unsupported|not enabled|not available|not allowed|not permitted|requires --)`)
)

// errorIn classes a reply that holds no answer.
func (c *Client) errorIn(got *exchange) *Error {
	secrets := c.endpoint.access.secrets
	body := readErrorBody(got.body)
	said := secrets.hide(cmp.Or(strings.Join(body.messages, ": "), strings.Join(body.labels, " "), "no answer in the reply"))
	e := &Error{
		Status:       got.status,
		Message:      fmt.Sprintf("%s answered %d: %s", c.endpoint.URL, got.status, strings.TrimRight(printable(said), ".")),
		Generation:   secrets.hide(body.generation),
		lowerMessage: strings.ToLower(said + " " + secrets.hide(strings.Join(body.labels, " "))),
	}
	if got.status < http.StatusMultipleChoices {
		e.Status = cmp.Or(body.status, got.status)
	}
	e.wait = requestedWait(got.header, e.lowerMessage)
	switch {
	case e.Status/100 == 3:
		target, _, _ := strings.Cut(got.header.Get("Location"), "?")
		e.Kind, e.Fix = Fatal, fmt.Sprintf("it redirects to %s; if you trust that address, use it as the base URL", printable(secrets.hide(target)))
	case body.page:
		// A gateway wrote it, so its status says nothing of the key or the model.
		e.Kind, e.maybeWrongAddress = Unavailable, !passing(e.Status)
	default:
		e.Kind, e.Fix = c.diagnose(e, got)
	}
	e.modelMayHaveRun = e.Kind == BadToolCall || !turnedAway(e.Status, got.status/100 != 2 && json.Valid(got.body))
	return e
}

// turnedAway reports a status which shows that no model worked on the request. A gateway may
// lose a reply and call that a 503, so only the provider's own error says that it was full.
func turnedAway(status int, byProvider bool) bool {
	const closedByClient, overloaded = 499, 529
	switch status {
	case http.StatusRequestTimeout, closedByClient:
		return false
	case http.StatusServiceUnavailable, http.StatusNotImplemented, overloaded:
		return byProvider
	}
	return status/100 == 3 || status/100 == 4
}

func passing(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooEarly, http.StatusTooManyRequests:
		return true
	}
	return status >= 498 && status != http.StatusNotImplemented // Groq sends 498 when it is full.
}

func (c *Client) diagnose(e *Error, got *exchange) (kind Kind, fix string) {
	status, said := e.Status, e.lowerMessage
	switch {
	// First, because these messages quote the model, whose words could match any other case.
	case saysBadToolCall(said):
		return BadToolCall, ""
	case overAllowance.MatchString(said):
		return Rejected, c.allowanceFix()
	case status == http.StatusTooManyRequests:
		return quota(e, strings.ToLower(string(got.body)))
	case status == http.StatusPaymentRequired, !passing(status) && saysNoCredit(said):
		return Fatal, creditFix
	case status == http.StatusUnauthorized, !passing(status) && saysBadKey(said):
		return Fatal, c.keyFix()
	// A 5xx that speaks of context may mean that the server is full, as llama.cpp is when calls share one.
	case saysOverflow(said) && (!passing(status) || saysPromptTooLong(said)):
		return ContextOverflow, ""
	case status < http.StatusInternalServerError && saysFiltered(said):
		return ContentFilter, ""
	case got.sentTools && saysNoTools(said):
		return ToolsRefused, ""
	case status == http.StatusForbidden:
		return Fatal, c.keyFix() + ", and that the account may use this model"
	case saysNoModel(said), status == http.StatusNotFound && strings.Contains(said, "model"):
		return Fatal, fmt.Sprintf("check the model name %q; %s lists what is served", c.endpoint.Model, c.listCommand())
	case (status == http.StatusNotFound || status == http.StatusMethodNotAllowed) && got.api != ChatAPI:
		return Fatal, fmt.Sprintf("the server may not speak the %s API: try %s %s, or %s", got.api, c.flag("--api"), ChatAPI, addressFix)
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		return Fatal, "check the model name, and " + addressFix
	case passing(status):
		return Unavailable, ""
	case status < http.StatusMultipleChoices:
		e.maybeWrongAddress = strings.Contains(said, "unexpected endpoint") // LM Studio answers a wrong path with 200.
		return Unavailable, ""
	}
	return Rejected, ""
}

// quota tells a 429 that waiting cures from one that it does not. Gemini words
// every limit alike, and names the period only in the details.
func quota(e *Error, details string) (kind Kind, fix string) {
	switch {
	case saysPerMinute(e.lowerMessage) && !saysPerDay(details):
	case saysNoCredit(e.lowerMessage):
		return Fatal, creditFix
	case saysPerDay(details), saysDaily(e.lowerMessage), saysQuota(e.lowerMessage) && e.wait == 0 && !saysPerMinute(details):
		return Fatal, "the quota is used up: wait until it resets, or raise it"
	}
	return Unavailable, ""
}

const (
	addressFix = "check the base URL, which usually ends in /v1"
	creditFix  = "add credit or raise the account's limit"
	serverFix  = "check the address, the network, and that the server is running"
)

func (c *Client) keyFix() string {
	if c.endpoint.KeyEnv == "" {
		return "no key was sent: name its variable with " + c.flag("--api-key-env")
	}
	return "check the key in " + c.endpoint.KeyEnv
}

func (c *Client) listCommand() string {
	if c.endpoint.Provider != "" {
		return "`citetrap models " + c.endpoint.Provider + "`"
	}
	command := fmt.Sprintf("`citetrap models --base-url %s", c.endpoint.URL)
	if c.endpoint.KeyEnv != "" {
		command += fmt.Sprintf(" --api-key-env %s", c.endpoint.KeyEnv)
	}
	return command + "`"
}

// connectionError classes a call that got no whole reply.
func (c *Client) connectionError(err error) *Error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // The wrapper repeats the URL with its query.
	}
	e := &Error{Kind: Unavailable, Message: fmt.Sprintf("no reply from %s: %s", c.endpoint.URL, printable(c.endpoint.access.secrets.hide(err.Error())))}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, errTimeout):
		e.Fix = fmt.Sprintf("if the model needs more than %s, raise --timeout", c.options.Timeout)
	case errors.Is(err, errTooLarge):
		e.Kind = Rejected
	case untrusted:
		e.Kind, e.Fix = Fatal, "if the server has a certificate of its own, name its authority's file in SSL_CERT_FILE"
	case errors.Is(err, http.ErrSchemeMismatch):
		e.Kind, e.Fix = Fatal, "start the base URL with http://"
	case errors.Is(err, errNoConnection):
		e.Kind, e.Fix = Fatal, serverFix
	case operation != nil && (operation.Op == "dial" || operation.Op == "proxyconnect"):
		e.maybeWrongAddress, e.Fix = true, serverFix
	}
	e.modelMayHaveRun = e.Kind != Fatal && !e.maybeWrongAddress
	return e
}
