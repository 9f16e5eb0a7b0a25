package deberta_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/test/debertatest"
	"citetrap/judge/nli/deberta"
)

// load opens the tiny model with a limit of 96 tokens, which its longest input then reaches.
func load(t *testing.T, adapter []byte) *deberta.Model {
	t.Helper()
	dir := debertatest.Write(t)
	path := filepath.Join(dir, deberta.ConfigFile)
	config, _ := os.ReadFile(path)
	if err := os.WriteFile(path, bytes.Replace(config, []byte("512"), []byte("96"), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	model, err := deberta.Load(dir, adapter)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { model.Close() })
	return model
}

func input(length int) deberta.Input {
	tokens := []int32{1}
	for i := range length - 1 {
		tokens = append(tokens, int32(4+(i*i+length)%39))
	}
	return deberta.Input{Tokens: tokens, From: length - 3, To: length - 1}
}

func near(got, want []float32, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < tolerance })
}

// The logits are what Hugging Face's transformers gives for the same folder, in float32.
func TestLogitsMatchTransformers(t *testing.T) {
	model := load(t, nil)
	for length, want := range map[int][]float32{5: {0.2332, 1.2410, 0.6355}, 96: {1.1197, 1.5150, 0.1567}, 23: {1.1277, 1.1255, 0.1246}} {
		got, err := model.Classify(t.Context(), input(length))
		if err != nil || !near(got.Classes, want, 0.04) || got.Stances != nil || got.Faults != nil {
			t.Errorf("%d tokens give %+v (%v), want %v", length, got, err, want)
		}
	}
}

// The logits are what tools/train/network.py gives for the same folder and adapter, in float32.
func TestAnAdapterIsMergedAsItWasTrained(t *testing.T) {
	want := deberta.Output{Classes: []float32{0.9007, 1.0059, 0.2472}, Stances: []float32{0.2677, -1.1584, -0.5314}, Faults: []float32{-0.2377, 0.1837}}
	got, err := load(t, debertatest.Adapter()).Classify(t.Context(), input(23))
	if err != nil || !near(got.Classes, want.Classes, 0.05) || !near(got.Stances, want.Stances, 0.05) || !near(got.Faults, want.Faults, 0.05) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
}

func TestJoinMarksTheTextInQuestion(t *testing.T) {
	model := load(t, nil)
	got := model.Join([][]int32{{7}, {8}}, []int32{9, 10}, []int32{11})
	if !slices.Equal(got.Tokens, []int32{1, 7, 2, 8, 2, 9, 10, 2, 11, 2}) || got.From != 5 || got.To != 7 {
		t.Errorf("got %+v", got)
	}
}

func TestClassifyRefuses(t *testing.T) {
	model := load(t, nil)
	if _, err := model.Classify(t.Context(), input(97)); err == nil || !strings.Contains(err.Error(), "at most 96 tokens") {
		t.Errorf("an input that is too long gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := model.Classify(ctx, input(5)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gave %v", err)
	}
}

func TestEncode(t *testing.T) {
	model := load(t, nil)
	for text, want := range map[string][]int32{
		" the\tmill\u00a0is old.": {37, 38, 41, 42, 31},
		"ｍｉ\u00adll mild":         {38, 39, 16, 8},
		"a日本b\xff":                {4, 5, 3, 6},
		"[SEP]":                   {4, 32, 34, 35, 36, 33},
		"":                        nil,
	} {
		if got := model.Encode(text); !slices.Equal(got, want) {
			t.Errorf("%q is encoded as %v, want %v", text, got, want)
		}
	}
}

func TestBrokenFolders(t *testing.T) {
	replace := func(old, with string) func([]byte) []byte {
		return func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(with), 1) }
	}
	for _, c := range []struct {
		file   string
		damage func([]byte) []byte
		want   string
	}{
		{deberta.ConfigFile, replace("deberta-v2", "bart"), `a "bart" model that is not a DeBERTa-v3`},
		{deberta.ConfigFile, replace(`"num_hidden_layers": 2`, `"num_hidden_layers": 3`), "has no tensor deberta.encoder.layer.2."},
		{deberta.ConfigFile, replace("192", "256"), "has shape [192 128], but config.json implies [256 128]"},
		{deberta.TokenizerFile, replace("[CLS]", "<s>"), "has no [CLS] piece"},
		{deberta.WeightsFile, replace("F32", "I64"), "holds I64 numbers"},
		{deberta.WeightsFile, func(b []byte) []byte { return b[:len(b)-1] }, "is cut off at tensor classifier.bias"},
		{deberta.WeightsFile, func([]byte) []byte { return []byte("version 1 of a pointer file") }, "is not a safetensors file"},
	} {
		dir := debertatest.Write(t)
		path := filepath.Join(dir, c.file)
		content, _ := os.ReadFile(path)
		if err := os.WriteFile(path, c.damage(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := deberta.Load(dir, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
