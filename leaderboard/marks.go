package leaderboard

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

// The marks that a single episode can have too.
const (
	BaselineMark   = "baseline"
	SelfGradedMark = "self-graded"
)

// SelfGraded reports whether the judge is one of the models.
func SelfGraded(identity judge.Identity, models []string) bool {
	return identity.Kind == judge.LLM && slices.ContainsFunc(models, func(model string) bool {
		// One model has another prefix at each provider.
		return strings.EqualFold(path.Base(model), path.Base(identity.Model))
	})
}

func isBaseline(m run.Manifest) bool {
	return m.Settings.Origin == run.Harness && len(m.Endpoints) == 0
}

// mark notes what would mislead a reader who saw only the figures.
func (s *Summary) mark(manifest run.Manifest) {
	s.Baseline = isBaseline(manifest)
	s.ModelChanged = len(s.ReportedModels) > 1
	s.SelfGraded = SelfGraded(s.Method.Judge, append(sortedKeys(s.ReportedModels), s.Model))
	s.Marks = []string{}
	add := func(holds bool, format string, args ...any) {
		if holds {
			s.Marks = append(s.Marks, fmt.Sprintf(format, args...))
		}
	}
	add(s.Baseline, BaselineMark)
	add(s.Trials > 0, "%s", Plural(s.Trials, "trial"))
	add(s.Origin != run.Harness, "self-reported")
	add(manifest.Settings.NoMarkers, "no markers")
	s.MarkersLost = manifest.Settings.NoMarkers && !manifest.NoMarkersByDesign
	add(manifest.SharedServer, "shared server")
	for _, reason := range []episode.Reason{episode.Abandoned, episode.Interrupted} {
		add(s.NoAnswer[string(reason)] > 0, "%d %s", s.NoAnswer[string(reason)], reason)
	}
	for _, reason := range episode.ModelReasons {
		add(manifest.Retried[reason] > 0, "%d %s retried", manifest.Retried[reason], reason)
	}
	add(s.SelfGraded, SelfGradedMark)
	add(s.Pending > 0, "incomplete: %d of %d scored", s.Scored, s.episodes())
	add(s.Errors > 0, "%s", Plural(s.Errors, "error"))
	add(s.claimsJudged() != "", "%s", s.claimsJudged())
	add(s.Corrected > 0, "corrected")
	add(s.ModelChanged, "model changed midway (%s)", strings.Join(sortedKeys(s.ReportedModels), ", "))
	if len(manifest.Endpoints) > 0 && manifest.Provider == "" {
		address, err := url.Parse(manifest.Endpoints[len(manifest.Endpoints)-1])
		if err == nil {
			add(true, "served at %s", address.Host)
		}
	}

	settings := manifest.Settings
	add(settings.CustomPrompt, "own prompt %.6s", settings.Instructions)
	if t := settings.Temperature; t != nil {
		add(*t != run.StandardTemperature, "temperature %g", *t)
	}
	add(settings.MaxTokens != 0 && settings.MaxTokens != run.StandardMaxTokens, "max tokens %d", settings.MaxTokens)
	add(settings.ReasoningEffort != "", "reasoning effort %s", settings.ReasoningEffort)
	add(settings.Rules.Reply == episode.Prose, "prose")
	add(settings.Corpus.ModelWritten > 0, "model-written questions")
	add(settings.Retriever != "", "own retriever")
	add(settings.Rules.Retrieve > 0, "retrieve %d", settings.Rules.Retrieve)
	add(settings.Rules.OwnCap() && settings.Rules.MaxSearches > 0, "max searches %d", settings.Rules.MaxSearches)
	add(settings.Rules.OwnCap() && settings.Rules.MaxSearches == 0, "closed book")
	add(len(settings.Body) > 0, "extra fields (%s)", strings.Join(sortedKeys(settings.Body), ", "))
	add(manifest.Protocol == "text", "text protocol")
	add(len(manifest.Adaptations) > 0, "request adapted")
}

// markPrompts marks runs that are set side by side, if they were given different standard prompts.
func markPrompts(summaries []*Summary) {
	standard := slices.DeleteFunc(slices.Clone(summaries), func(s *Summary) bool { return s.Method.Prompt == "" || s.Method.Settings.CustomPrompt })
	if slices.ContainsFunc(standard, func(s *Summary) bool { return s.Method.Prompt != standard[0].Method.Prompt }) {
		for _, s := range standard {
			s.Marks = append(s.Marks, fmt.Sprintf("prompt %.6s", s.Method.Prompt))
		}
	}
}

// JudgeNote says how far a judge's verdicts can be trusted. runs stands for the folders in the command that it gives, if there are any.
// That command has the last line to itself.
func JudgeNote(identity judge.Identity, runs string) string {
	again := "For a judge that reads meaning, use --judge nli or --judge llm:MODEL."
	if runs != "" {
		again = fmt.Sprintf("For a judge that reads meaning, use nli or llm:MODEL:\n  citetrap judge %s --judge nli", runs)
	}
	switch identity.Kind {
	case judge.Text:
		return "The text judge only compares names, numbers and words, so it often errs (docs/judges.md). " + again
	case judge.Gold:
		return "The gold judge only checks that cited passages are gold passages; it cannot read a claim (docs/judges.md). " + again
	default:
		return fmt.Sprintf("The %s judge decided which claims are supported. It can be wrong: see docs/judges.md.", identity)
	}
}

// DoubtNote goes wherever doubtful_rate is shown.
const DoubtNote = "A claim is doubtful when the judge is not sure. It counts as supported, but the intervals allow for its being a fault, " +
	"and a gap between runs must hold either way."

// BaselineNote goes wherever a built-in analyst's figures do.
const BaselineNote = "A baseline is a built-in script, not a model."

// Shortfall says how much of the run or trials in dir is stored, and the first error in r, which may be nil.
func Shortfall(dir string, s *Summary, r *run.Run) string {
	text := fmt.Sprintf("%s has %d of %d questions scored", dir, s.Scored-s.Errors, s.episodes())
	if r == nil {
		return text
	}
	for _, question := range r.Questions {
		if v := r.Verdict(s.Method.Judge, question.ID); v != nil && v.Cell == score.Error {
			reason := v.Reason
			if at := slices.IndexFunc(v.Claims, func(c score.Claim) bool { return c.Label == score.Unjudged }); at >= 0 {
				reason = v.Claims[at].Reason
			}
			return fmt.Sprintf("%s and %s (question %s: %s)", text, Plural(s.Errors, "error"), question.ID, reason)
		}
	}
	return text
}
