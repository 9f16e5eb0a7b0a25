package leaderboard

import (
	"cmp"
	"fmt"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/terminal"
	"citetrap/run"
)

// Command returns a command line that makes such a run, worked out from its settings.
// A word in capitals stands for something that the run does not record.
func (s *Summary) Command() string {
	m, settings := s.Method, s.Method.Settings
	words := []string{"citetrap"}
	give := func(applies bool, name string, value any) {
		if applies {
			words = append(words, name, terminal.Quote(fmt.Sprint(value)))
		}
	}
	switch s.Origin {
	case run.Submitted:
		words = append(words, "score", "FILE")
	case run.Pipeline:
		words = append(words, "run", "--pipeline", "URL")
		give(s.Questions < settings.Corpus.Questions, "--limit", s.Questions)
	case run.Agent:
		words = append(words, "serve", "--agents")
	default:
		words = append(words, "run")
		give(true, "--model", s.Model)
		give(m.Provider == "" && len(m.Endpoints) > 0, "--base-url", "URL")
		give(s.Questions < settings.Corpus.Questions, "--limit", s.Questions)
	}
	give(settings.Corpus.Name != "own", "--corpus", settings.Corpus.Name)
	give(settings.Rules.Reply != "" || settings.Rules.Retrieve > 0, "--reply", cmp.Or(settings.Rules.Reply, episode.Claims))
	give(settings.Rules.Retrieve > 0, "--retrieve", settings.Rules.Retrieve)
	give(settings.Retriever != "", "--retriever", "URL")
	give(settings.Rules.OwnCap(), "--max-searches", settings.Rules.MaxSearches)
	give(settings.CustomPrompt, "--prompt", "FILE")
	if t := settings.Temperature; t != nil {
		give(*t != run.StandardTemperature, "--temperature", *t)
	}
	give(settings.MaxTokens != 0 && settings.MaxTokens != run.StandardMaxTokens, "--max-tokens", settings.MaxTokens)
	give(settings.ReasoningEffort != "", "--reasoning-effort", settings.ReasoningEffort)
	give(m.API != "", "--api", m.API)
	give(m.Protocol != "", "--protocol", m.Protocol)
	give(s.Trials > 0, "--trials", s.Trials)
	give(true, "--judge", s.Judge)
	give(m.Judge.Samples > 1, "--samples", m.Judge.Samples)
	return strings.Join(words, " ")
}
