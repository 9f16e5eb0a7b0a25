package main

import (
	"cmp"

	"citetrap/internal/setting"
)

// flagOf gives the flag for each setting that a message from another package may name.
var flagOf = map[setting.Name]string{
	setting.API:             "--api",
	setting.Across:          "--across",
	setting.AgentCommand:    "--command",
	setting.Agents:          "--agents",
	setting.AllowHost:       "--allow-host",
	setting.AllowMissing:    "--allow-missing",
	setting.BaseURL:         "--base-url",
	setting.BlockJudged:     "--block-judged",
	setting.Common:          "--common",
	setting.Concurrency:     "--concurrency",
	setting.Corpus:          "--corpus",
	setting.Corrections:     "--corrections",
	setting.Field:           "--field",
	setting.Format:          "--format",
	setting.From:            "--from",
	setting.Generate:        "--generate",
	setting.Host:            "--host",
	setting.Judge:           "--judge",
	setting.KeyVariable:     "--api-key-env",
	setting.Limit:           "--limit",
	setting.MaxBytes:        "--max-bytes",
	setting.MaxCost:         "--max-cost",
	setting.MaxEpisodes:     "--max-episodes",
	setting.MaxNewlyFailing: "--max-newly-failing",
	setting.MaxSearches:     "--max-searches",
	setting.MaxTokens:       "--max-tokens",
	setting.Metric:          "--metric",
	setting.Model:           "--model",
	setting.NoMarkers:       "--no-markers",
	setting.Offline:         "--offline",
	setting.Out:             "--out",
	setting.OwnQuestions:    "--qa",
	setting.Port:            "--port",
	setting.Price:           "--price",
	setting.Prompt:          "--prompt",
	setting.Protocol:        "--protocol",
	setting.Questions:       "--questions",
	setting.Rate:            "--rpm",
	setting.ReasoningEffort: "--reasoning-effort",
	setting.Reply:           "--reply",
	setting.Retrieve:        "--retrieve",
	setting.Retriever:       "--retriever",
	setting.Pipeline:        "--pipeline",
	setting.Run:             "--run",
	setting.Samples:         "--samples",
	setting.Source:          "--source",
	setting.Temperature:     "--temperature",
	setting.Timeout:         "--timeout",
	setting.Trials:          "--trials",

	setting.API.OfJudge():             "--judge-api",
	setting.BaseURL.OfJudge():         "--judge-base-url",
	setting.KeyVariable.OfJudge():     "--judge-api-key-env",
	setting.MaxTokens.OfJudge():       "--judge-max-tokens",
	setting.Price.OfJudge():           "--judge-price",
	setting.ReasoningEffort.OfJudge(): "--judge-reasoning-effort",
}

func init() {
	setting.Spell = func(name setting.Name) string { return cmp.Or(flagOf[name], string(name)) }
}
