package matrix

import "golang.org/x/sys/cpu"

func init() {
	if hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA; !hasVectors {
		return
	}
	addStrip, multiplyTiles = addStripAVX2, multiplyTilesAVX2
	addAndSum, rescale, quantise, softmax, gelu = addAndSumAVX2, rescaleAVX2, quantiseAVX2, softmaxAVX2, geluAVX2
	if cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512DQ {
		addStrip, multiplyTiles = addStripAVX512, multiplyTilesAVX512
	}
}

func addStripAVX2(out []float32, stride int, in []inputBlock, weights []weightBlock) {
	for panel := range stripPanels {
		for lane := 0; lane < TileColumns; lane += 8 {
			addHalfPanelAVX2(&out[panel*TileColumns+lane], stride, &in[0], len(in), &weights[panel].values[0][lane])
		}
	}
}

func addStripAVX512(out []float32, stride int, in []inputBlock, weights []weightBlock) {
	addStripVNNI(&out[0], stride, &in[0], len(in), &weights[0])
}

func multiplyTilesAVX2(out, a, b View, depth, _ int) int {
	multiplyTileAVX2(&out.Data[0], out.Stride, &a.Data[0], a.Stride, &b.Data[0], b.Stride, depth)
	return TileColumns
}

func multiplyTilesAVX512(out, a, b View, depth, columns int) int {
	if columns < 2*TileColumns {
		return multiplyTilesAVX2(out, a, b, depth, columns)
	}
	multiplyTwoTilesAVX512(&out.Data[0], out.Stride, &a.Data[0], a.Stride, &b.Data[0], b.Stride, depth)
	return 2 * TileColumns
}

func addStripVNNI(out *float32, stride int, in *inputBlock, groups int, weights *weightBlock)

func addHalfPanelAVX2(out *float32, stride int, in *inputBlock, groups int, weights *[4]int8)

func multiplyTileAVX2(out *float32, outStride int, a *float32, aStride int, b *float32, bStride, depth int)

func quantiseAVX2(values *[Group]int8, x *[Group]float32) (scale float32, sum int32)

func softmaxAVX2(x []float32, factor float32)

func geluAVX2(x []float32)

func multiplyTwoTilesAVX512(out *float32, outStride int, a *float32, aStride int, b *float32, bStride, depth int)

func addAndSumAVX2(x, update []float32) (sum, squares float32)

func rescaleAVX2(x, gain, bias []float32, centre, scale float32)
