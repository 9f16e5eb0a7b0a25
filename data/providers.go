package data

import _ "embed" // for the files below

// Providers is the provider registry, in the layout of citetrap.yaml.
//
//go:embed providers.yaml
var Providers []byte

// Traits says what some models need, and their endpoints do not say.
//
//go:embed traits.yaml
var Traits []byte

// Prices is the price table that scripts/update-prices.py writes: its source and date, then a line for each model.
//
//go:embed prices.jsonl
var Prices string
