package data

import _ "embed"

// Providers is the provider registry, in the layout of citetrap.yaml.
//
//go:embed providers.yaml
var Providers []byte
