//go:build !amd64

package matrix

func quantise(values *[Group]int8, x *[Group]float32) (scale float32, sum int32) {
	return quantisePlain(values, x)
}

func softmax(x []float32, factor float32) { softmaxPlain(x, factor) }

func gelu(x []float32) { geluPlain(x) }
