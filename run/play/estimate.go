package play

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/run"
)

// What is assumed of a question where there is no pilot. Sizes are in tokens.
const (
	likelySearches   = 3
	likelyOutput     = 500
	likelyAction     = 100
	likelyJudgeCalls = 2
	judgePrompt      = 1200
	// mostJudgeCalls is for the claims together, then each alone, the answer and the backing.
	mostJudgeCalls = episode.MaxClaims + 3
	// Passages in JSON come to about so many bytes a token.
	likelyBytesPerToken, fewestBytesPerToken = 4, 3
	// sampledQuestions is how many searches show the length of a hit.
	sampledQuestions = 20
)

// Estimate is what an analyst on one corpus, or the judge, will have cost when a study is finished.
type Estimate struct {
	Model string `json:"model"`
	// Corpus is empty for the judge.
	Corpus string `json:"corpus,omitempty"`
	// Pilot counts the finished episodes that Likely is projected from, and Left those still to do.
	Pilot int `json:"pilot"`
	Left  int `json:"left"`
	// These are US dollars, or nil without a price. Likely and Worst include Spent. Worst leaves out retries.
	Spent  *float64 `json:"spent"`
	Likely *float64 `json:"likely"`
	Worst  *float64 `json:"worst"`
}

// tally adds up an Estimate over runs.
type tally struct {
	client *llm.Client
	pilot  spend.Usage
	// done and left count episodes. The rest is dollars.
	done, left            int
	spent, assumed, worst float64
}

// Estimate returns a row for each analyst on each corpus, and the judge's. It sends and stores nothing.
func (s *Study) Estimate() (analysts []Estimate, ofJudge Estimate, err error) {
	judging := &tally{client: judges.Client(s.Judge)}
	for jobs := s.Jobs; len(jobs) > 0; {
		j, trials := jobs[0], max(1, jobs[0].Trials)
		analyst, playing := new(*j.Analyst), &tally{client: j.Analyst.client}
		analyst.On(j.Index.Corpus())
		size, err := sizeOf(analyst, j)
		judgedBefore := judging.left
		for _, trial := range jobs[:trials] {
			err = cmp.Or(err, s.readPilot(trial, analyst, playing, judging))
		}
		if err != nil {
			return nil, Estimate{}, err
		}
		playing.assume(playing.left, size.ofEpisode)
		judging.assume((judging.left-judgedBefore)*max(1, s.Judge.Identity().Samples), size.ofJudging)
		row := playing.estimate(analyst.Name())
		if row.Corpus = j.Index.Corpus().Info.Name; analyst.options.Pipeline != nil {
			row.Spent, row.Likely, row.Worst = nil, nil, nil
		}
		analysts, jobs = append(analysts, row), jobs[trials:]
	}
	return analysts, judging.estimate(s.Judge.Identity().String()), nil
}

// readPilot counts what the job's folder holds and lacks.
func (s *Study) readPilot(j *Job, analyst *Analyst, playing, judging *tally) error {
	r, err := run.Open(j.Dir)
	if errors.Is(err, run.ErrNoRun) {
		playing.left, judging.left = playing.left+len(j.questions()), judging.left+len(j.questions())
		return nil
	}
	if err == nil && !r.Blank() {
		err = cmp.Or(analyst.recall(j.Dir), r.Manifest.Admits(j.Dir, analyst.Settings(j.Index.Corpus())))
	}
	charged, unread := run.Charged(j.Dir)
	if err = cmp.Or(err, unread); err != nil {
		return err
	}
	identity, again := s.Judge.Identity(), r.Unanswered(j.Retry...)
	playing.spent += max(charged[run.AnalystPayer], r.Spent().Priced(playing.client.Price()).Dollars())
	judging.spent += max(charged[run.LogName(identity)], r.JudgeSpent(identity).Priced(judging.client.Price()).Dollars())
	for _, question := range j.questions() {
		e, verdict := r.Episode(question.ID), r.Verdict(identity, question.ID)
		if !r.Played(question.ID) || slices.Contains(again, e) {
			playing.left, judging.left = playing.left+1, judging.left+1
			continue
		}
		playing.add(e.Usage)
		if verdict.Final() {
			judging.add(verdict.Usage)
		} else {
			judging.left++
		}
	}
	if price := analyst.client.Price(); price != nil && !reflect.DeepEqual(price, r.Manifest.Price) {
		playing.pilot.Cost = nil // the rest will be at another price
	}
	return nil
}

func (t *tally) add(u spend.Usage) {
	t.done++
	t.pilot.Add(u)
}

// assume adds the likely and the worst cost of some questions, as their size alone suggests.
func (t *tally) assume(questions int, cost func(price spend.Price, mostOutput int) (likely, worst float64)) {
	if price := t.client.Price(); price != nil {
		likely, worst := cost(*price, t.client.MostOutput())
		t.assumed, t.worst = t.assumed+float64(questions)*likely, t.worst+float64(questions)*worst
	}
}

func (t *tally) estimate(model string) Estimate {
	e := Estimate{Model: model, Left: t.left}
	if t.client == nil || t.client.Price() != nil {
		e.Spent, e.Likely, e.Worst = &t.spent, new(t.spent+t.assumed), new(t.spent+t.worst)
	}
	// An endpoint may state its charges where no price is known.
	if pilot := t.pilot.Priced(t.client.Price()); pilot.Calls > 0 && pilot.Cost != nil {
		e.Pilot, e.Spent, e.Likely = t.done, &t.spent, new(t.spent+*pilot.Cost/float64(t.done)*float64(t.left))
	}
	return e
}

// size is that of a question's texts, in bytes.
type size struct {
	rules                       episode.Rules
	prompt, meanHit, longestHit int
}

func sizeOf(a *Analyst, j *Job) (size, error) {
	const hitFrame = 50
	s, hits := size{rules: a.options.Rules}, 0
	length := func(p corpus.Passage) int { return len(p.Title) + len(p.Text) + hitFrame }
	for _, p := range j.Index.Corpus().Passages {
		s.longestHit = max(s.longestHit, length(p))
	}
	for _, question := range j.questions()[:min(sampledQuestions, len(j.questions()))] {
		found, err := j.Index.Search(question.Text, episode.DefaultK)
		if err != nil {
			return s, err
		}
		for _, hit := range found {
			s.meanHit, hits = s.meanHit+length(hit.Passage), hits+1
		}
		s.prompt = max(s.prompt, len(question.Text))
	}
	if s.meanHit /= max(1, hits); a.model != nil {
		s.prompt += len(a.model.Prompt()) + len(a.model.ToolSchema())
	}
	return s, j.Index.Corpus().CheckQuestions()
}

// mostRead is the tokens of all that an episode can be shown.
func (s size) mostRead() int {
	return cmp.Or(s.rules.Retrieve, s.rules.MaxSearches*episode.MaxK) * s.longestHit / fewestBytesPerToken
}

func (s size) ofEpisode(price spend.Price, mostOutput int) (likely, worst float64) {
	searches, turns := min(likelySearches, s.rules.MaxSearches), s.rules.MaxTurns
	if s.rules.Retrieve > 0 {
		searches, turns = 0, turns-1
	}
	for turn := range searches + 1 {
		input := (s.prompt+(s.rules.Retrieve+turn*episode.DefaultK)*s.meanHit)/likelyBytesPerToken + turn*likelyAction
		likely += price.Of(spend.Usage{Input: input, Output: min(likelyOutput, mostOutput)})
	}
	for turn := range turns {
		worst += price.Most(s.prompt/fewestBytesPerToken+s.mostRead()+turn*mostOutput, mostOutput)
	}
	return likely, worst
}

func (s size) ofJudging(price spend.Price, mostOutput int) (likely, worst float64) {
	call := spend.Usage{Input: judgePrompt + episode.MaxIDsPerClaim*s.meanHit/likelyBytesPerToken, Output: min(likelyOutput, mostOutput)}
	return likelyJudgeCalls * price.Of(call), mostJudgeCalls * price.Most(judgePrompt+s.mostRead(), mostOutput)
}
