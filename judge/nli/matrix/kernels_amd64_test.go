package matrix

import "testing"

// swap puts a kernel in use until the test ends.
func swap[T any](t *testing.T, inUse *T, kernel T) {
	before := *inUse
	t.Cleanup(func() { *inUse = before })
	*inUse = kernel
}

func TestOlderProcessors(t *testing.T) {
	all := func(t *testing.T) {
		TestLinear(t)
		TestMultiply(t)
		TestSoftmax(t)
		TestGELU(t)
		TestAddAndNormalise(t)
	}
	if hasVectors {
		swap(t, &addStrip, addStripAVX2)
		swap(t, &multiplyTiles, multiplyTilesAVX2)
		t.Run("AVX2", all)
	}
	swap(t, &addStrip, addStripPlain)
	swap(t, &multiplyTiles, multiplyTilePlain)
	swap(t, &addAndSum, addAndSumPlain)
	swap(t, &rescale, rescalePlain)
	swap(t, &quantise, quantisePlain)
	swap(t, &softmax, softmaxPlain)
	swap(t, &gelu, geluPlain)
	t.Run("plain", all)
}
