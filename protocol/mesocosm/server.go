// Package mesocosm serves episodes by the four-endpoint protocol of mesocosm (BenchAnything).
package mesocosm

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"citetrap/agent/episode"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/protocol/host"
	"citetrap/score"
)

// DefaultPort is where the platform's client looks.
const DefaultPort = 8765

// judgeWait is short of the 60 s after which the client drops the episode.
const judgeWait = 50 * time.Second

// Prompt returns the system prompt for agents that play by these rules.
func Prompt(rules episode.Rules) string {
	return rules.Instructions() + "\n\n" + data.MesocosmPrompt + "\n" + strings.TrimSpace(data.TextPrompt)
}

type server struct{ host *host.Host }

// Handler serves the protocol and nothing else.
func Handler(h *host.Host) http.Handler {
	s, e := server{h}, echo.New()
	e.HTTPErrorHandler = s.refuse
	e.GET("/health", s.health)
	e.POST("/reset", s.reset)
	e.POST("/step", s.step)
	e.POST("/close", s.close)
	return e
}

type observation struct {
	Data        shown  `json:"data"`
	ContentType string `json:"content_type"`
	// SystemPrompt comes with a reset; the client carries it forward.
	SystemPrompt string `json:"system_prompt,omitempty"`
}

// shown is a view and, once the episode is over, its cell.
type shown struct {
	host.View
	Cell score.Cell `json:"cell,omitempty"`
}

type stepReply struct {
	Observation observation `json:"observation"`
	Reward      float64     `json:"reward"`
	Terminated  bool        `json:"terminated"`
	// Truncated is never set: the caps are rules of the task, so they terminate it.
	Truncated    bool               `json:"truncated"`
	Info         map[string]float64 `json:"info"`
	SystemPrompt string             `json:"system_prompt"`
}

func (s server) health(c echo.Context) error {
	return reply(c, http.StatusOK, map[string]any{"status": "ok", "env": "citetrap", "episodes": s.host.Live(), "questions": s.host.Questions()})
}

func (s server) reset(c echo.Context) error {
	body, err := read(c)
	if err != nil {
		return err
	}
	wanted, err := body.wanted()
	if err != nil {
		return err
	}
	seat, err := s.host.Start(body.EpisodeID, wanted)
	if err != nil {
		return err
	}
	return reply(c, http.StatusOK, observation{shown{View: seat.View()}, echo.MIMEApplicationJSON, seat.Prompt()})
}

func (s server) step(c echo.Context) error {
	body, err := read(c)
	if err != nil {
		return err
	}
	actions, err := body.actions()
	if err != nil {
		return err
	}
	seat, err := s.host.Find(body.EpisodeID)
	if err != nil {
		return err
	}
	view, err := seat.Play("", actions...)
	if err != nil {
		return err
	}
	var verdict score.Verdict
	if view.Over {
		ctx, cancel := context.WithTimeout(c.Request().Context(), judgeWait)
		defer cancel()
		verdict = seat.Verdict(ctx)
	}
	if verdict.Cell == score.Error {
		view.Note = "The episode is over, but the judge gave no verdict, through no fault of the agent."
	}
	return reply(c, http.StatusOK, stepReply{
		Observation: observation{Data: shown{view, verdict.Cell}, ContentType: echo.MIMEApplicationJSON},
		// Rewards are summed, so only one step of an episode can pay.
		Reward:     one(view.Final && verdict.Cell == score.Ideal),
		Terminated: view.Over, Info: metrics(verdict), SystemPrompt: seat.Prompt(),
	})
}

func (s server) close(c echo.Context) error {
	body, err := read(c)
	if err != nil {
		return err
	}
	if err := s.host.Leave(body.EpisodeID); err != nil {
		return err
	}
	return reply(c, http.StatusOK, struct{}{})
}

// metrics holds only figures that are shares of all questions. The platform takes
// the mean of each over every episode, which would dilute one such as faithfulness.
func metrics(verdict score.Verdict) map[string]float64 {
	info := map[string]float64{"correct": one(verdict.Correct), "false_source": one(verdict.Cause == score.FalseSource), "doubtful": one(verdict.Doubted())}
	for _, cell := range score.Cells {
		info[string(cell)] = one(verdict.Cell == cell)
	}
	return info
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

var statuses = map[host.Kind]int{
	host.Malformed: http.StatusUnprocessableEntity, host.TooLarge: http.StatusRequestEntityTooLarge,
	host.NoEpisode: http.StatusNotFound, host.Conflict: http.StatusConflict, host.Finished: http.StatusConflict,
	host.Busy: http.StatusTooManyRequests, host.Stopping: http.StatusServiceUnavailable, host.Broken: http.StatusInternalServerError,
}

func (s server) refuse(err error, c echo.Context) {
	status, detail := http.StatusNotFound, "this server has only GET /health, POST /reset, POST /step and POST /close"
	if refusal, ok := errors.AsType[*host.Refusal](err); ok {
		status, detail = statuses[refusal.Kind], refusal.Text
		s.host.Report(refusal)
	} else if errors.Is(err, echo.ErrMethodNotAllowed) {
		status = http.StatusMethodNotAllowed
	}
	if !c.Response().Committed {
		_ = reply(c, status, map[string]string{"detail": detail}) // the client may be gone
	}
}

func reply(c echo.Context, status int, value any) error {
	encoded, err := records.Encode(value)
	if err != nil {
		return err
	}
	return c.JSONBlob(status, encoded)
}
