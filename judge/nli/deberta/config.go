package deberta

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"citetrap/internal/records"
	"citetrap/judge/nli/matrix"
)

// config holds the fields of config.json that shape the computation.
type config struct {
	Type           string         `json:"model_type"`
	Labels         map[int]string `json:"id2label"`
	Vocabulary     int            `json:"vocab_size"`
	Hidden         int            `json:"hidden_size"`
	Inner          int            `json:"intermediate_size"`
	Layers         int            `json:"num_hidden_layers"`
	Heads          int            `json:"num_attention_heads"`
	MaxTokens      int            `json:"max_position_embeddings"`
	Buckets        int            `json:"position_buckets"`
	Epsilon        float64        `json:"layer_norm_eps"`
	Activation     string         `json:"hidden_act"`
	PositionNorm   string         `json:"norm_rel_ebd"`
	SharedKeys     bool           `json:"share_att_key"`
	PositionInputs bool           `json:"position_biased_input"`
	TokenTypes     int            `json:"type_vocab_size"`
	Convolution    int            `json:"conv_kernel_size"`
}

// headSize is the same in every size of DeBERTa-v3.
const headSize = 64

// leastTokens is the shortest input limit that leaves room for two texts.
const leastTokens = 96

func readConfig(dir string) (config, error) {
	path := filepath.Join(dir, ConfigFile)
	c, err := records.Read[config](path)
	if err != nil {
		return c, err
	}
	isV3 := c.Type == "deberta-v2" && c.Activation == "gelu" && c.PositionNorm == "layer_norm" && c.SharedKeys &&
		!c.PositionInputs && c.TokenTypes == 0 && c.Convolution == 0
	sizesFit := slices.Min([]int{c.Vocabulary, c.Inner, c.Layers, c.Heads, c.Buckets, len(c.Labels)}) > 0 &&
		c.Hidden == c.Heads*headSize && c.Inner%matrix.Group == 0 && c.MaxTokens >= leastTokens
	if !isV3 || !sizesFit {
		return c, fmt.Errorf("%s describes a %q model that is not a DeBERTa-v3 classifier, the only kind that runs in process", path, c.Type)
	}
	return c, nil
}

// positionRows maps a query's position less a key's, plus MaxTokens, to a row of
// the position embeddings: one for each near distance, then logarithmic buckets.
func (c config) positionRows() []int {
	rows := make([]int, 2*c.MaxTokens)
	near := float64(c.Buckets / 2)
	for i := range rows {
		distance := float64(i - c.MaxTokens)
		if size := math.Abs(distance); size > near {
			far := math.Log(size/near) / math.Log(float64(c.MaxTokens-1)/near)
			distance = math.Copysign(near+math.Ceil(far*(near-1)), distance)
		}
		rows[i] = min(max(int(distance)+c.Buckets, 0), 2*c.Buckets-1)
	}
	return rows
}

// Labels names a model's classes by their place in its Output. It reads only config.json,
// and refuses a model that Load cannot run, so that its weights need not be downloaded.
func Labels(dir string) (map[int]string, error) {
	c, err := readConfig(dir)
	return c.Labels, err
}
