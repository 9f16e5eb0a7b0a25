package matrix

import (
	"math"
	"slices"
)

// Coefficients of 2^f on -0.5..0.5 (its Taylor series, good to 3e-6), highest power first.
var powerSeries = [6]float32{0.0013333558, 0.009618129, 0.05550411, 0.2402265, 0.6931472, 1}

// lowestPower keeps results, and their products, clear of the slow subnormal numbers.
const lowestPower = -60

// power returns 2^x for x up to 127.
func power(x float32) float32 {
	x = max(x, lowestPower)
	shifted := x + roundingShift
	f, c := x-(shifted-roundingShift), &powerSeries
	series := ((((c[0]*f+c[1])*f+c[2])*f+c[3])*f+c[4])*f + c[5]
	return math.Float32frombits(math.Float32bits(series) + math.Float32bits(shifted)<<23)
}

// Softmax replaces x by the softmax of factor times x. It uses x's capacity up to PadColumns.
func Softmax(x []float32, factor float32) {
	padded := x[:PadColumns(len(x))]
	for i := len(x); i < len(padded); i++ {
		padded[i] = -1e30
	}
	softmax(padded, factor*math.Log2E)
}

func softmaxPlain(x []float32, factor float32) {
	largest := slices.Max(x)
	var sum float32
	for i, v := range x {
		x[i] = power((v - largest) * factor)
		sum += x[i]
	}
	inverse := 1 / sum
	for i := range x {
		x[i] *= inverse
	}
}

// tailSeries fits log2 of the normal distribution's upper tail on 0..tailEnd,
// highest power first. GELU computed from it is within 1e-5 of the exact one.
var tailSeries = [6]float32{-0.00047076631, 0.0070607442, -0.051750102, -0.46010054, -1.150724, -1.0000499}

const tailEnd = 6

// GELU applies the Gaussian error linear unit to x, whose length is a multiple of TileColumns.
func GELU(x []float32) { gelu(x) }

func geluPlain(x []float32) {
	for i, v := range x {
		size, c := math.Float32frombits(math.Float32bits(v)&^(1<<31)), &tailSeries
		positive := (v + size) / 2
		size = min(size, tailEnd)
		x[i] = positive - size*power(((((c[0]*size+c[1])*size+c[2])*size+c[3])*size+c[4])*size+c[5])
	}
}

// AddAndNormalise adds update to x, whose length is a multiple of TileColumns, and applies a layer norm.
func AddAndNormalise(x, update, gain, bias []float32, epsilon float64) {
	width := len(x)
	sum, squares := addAndSum(x, update[:width])
	mean := float64(sum) / float64(width)
	scale := 1 / math.Sqrt(max(float64(squares)/float64(width)-mean*mean, 0)+epsilon)
	rescale(x, gain[:width], bias[:width], float32(mean), float32(scale))
}

func addAndSumPlain(x, update []float32) (sum, squares float32) {
	for i := range x {
		x[i] += update[i]
		sum += x[i]
		squares += x[i] * x[i]
	}
	return sum, squares
}

func rescalePlain(x, gain, bias []float32, centre, scale float32) {
	for i := range x {
		x[i] = (x[i]-centre)*scale*gain[i] + bias[i]
	}
}
