package matrix

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

func init() {
	multiplyTiles = multiplyTilesNEON
	// Every Apple processor that runs macOS has the dot product.
	if hasVectors = cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin"; hasVectors {
		addStrip = addStripNEON
	}
}

func addStripNEON(out []float32, stride int, in []inputBlock, weights []weightBlock) {
	for panel := range stripPanels {
		addPanelNEON(&out[panel*TileColumns], stride, &in[0], len(in), &weights[panel])
	}
}

func multiplyTilesNEON(out, a, b View, depth, _ int) int {
	multiplyTileNEON(&out.Data[0], out.Stride, &a.Data[0], a.Stride, &b.Data[0], b.Stride, depth)
	return TileColumns
}

func addPanelNEON(out *float32, stride int, in *inputBlock, groups int, weights *weightBlock)

func multiplyTileNEON(out *float32, outStride int, a *float32, aStride int, b *float32, bStride, depth int)
