package matrix

// The kernels in use. A processor that has faster ones puts them here when the program starts.
var (
	addStrip      = addStripPlain
	multiplyTiles = multiplyTilePlain
	addAndSum     = addAndSumPlain
	rescale       = rescalePlain
	quantise      = quantisePlain
	softmax       = softmaxPlain
	gelu          = geluPlain

	hasVectors bool
)

// Vectorised reports whether this processor has the kernels that make the products fast.
func Vectorised() bool { return hasVectors }
