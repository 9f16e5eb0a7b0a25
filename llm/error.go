package llm

import (
	"errors"
	"fmt"
	"time"
)

// Kind says whose failure an error is, and what can be done about it.
type Kind int

// The kinds of error.
const (
	// Unavailable is a passing failure that outlasted every retry.
	Unavailable Kind = iota + 1
	// Fatal will fail every call until the user fixes something.
	Fatal
	// Rejected is a request that the endpoint refused for a reason we do not know.
	Rejected
	// ToolsRefused means that the endpoint or the model takes no tools.
	ToolsRefused
	// ContextOverflow means that the conversation is too long for the model.
	ContextOverflow
	// ContentFilter means that a filter blocked the request.
	ContentFilter
	// BadToolCall means that the server could not parse the model's tool call.
	BadToolCall
)

// Error is a failed call. None of its fields holds a secret or a control character.
type Error struct {
	Kind Kind
	// Status is the HTTP status, or the code inside a 200; zero when nothing arrived.
	Status int
	// Message says where it failed, and why in the endpoint's own words.
	Message string
	// Fix says what the user can do, if we know.
	Fix string
	// Generation is what the model wrote, for a BadToolCall that tells.
	Generation string

	// lowerMessage is the endpoint's message with its code, type and parameter, in lower case.
	lowerMessage string
	// wait is how long the endpoint asked us to stay away.
	wait time.Duration
	// maybeWrongAddress marks a failure that means a wrong address if no call has succeeded yet.
	maybeWrongAddress bool
	// modelMayHaveRun marks a request that may be billed though it brought no answer.
	modelMayHaveRun bool
	cause           error
}

func (e *Error) Unwrap() error { return e.cause }

func fatal(cause error) *Error { return &Error{Kind: Fatal, Message: cause.Error(), cause: cause} }

func (e *Error) Error() string {
	if e.Fix == "" {
		return e.Message
	}
	return e.Message + "; " + e.Fix
}

// KindOf returns the kind of err, or zero when it is not an Error, as with a cancelled context.
func KindOf(err error) Kind {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Kind
	}
	return 0
}

// IsFatal reports whether err must stop a run at once.
func IsFatal(err error) bool { return KindOf(err) == Fatal }

// Fatalf makes an error that stops a run.
func Fatalf(format string, args ...any) error { return fatal(fmt.Errorf(format, args...)) }
