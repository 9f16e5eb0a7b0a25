package text

import "math"

// Amount is the quantity in the base unit of its dimension.
func (q Quantity) Amount() float64 { return (q.Value - q.freezing) * q.Size }

// In returns the quantity's value in another unit of its dimension.
func (q Quantity) In(unit Unit) float64 { return q.Amount()/unit.Size + unit.freezing }

// Measured reports whether the quantity has a unit, which a count and a year do not.
func (q Quantity) Measured() bool { return q.Dimension != "" }

// States reports whether a claimed quantity, rounded as it is, gives the stated one in any unit of its dimension.
func (q Quantity) States(stated Quantity) bool {
	// One spelling has one meaning in both.
	if q.Unit == stated.Unit {
		return q.converts(stated)
	}
	others := append([]Unit{stated.Unit}, stated.meanings...)
	for _, q.Unit = range append([]Unit{q.Unit}, q.meanings...) {
		for _, stated.Unit = range others {
			if q.converts(stated) {
				return true
			}
		}
	}
	return false
}

func (q Quantity) converts(stated Quantity) bool {
	if q.Dimension != stated.Dimension || q.Currency != stated.Currency && q.Currency != "" && stated.Currency != "" {
		return false
	}
	ratio := max(q.Size, stated.Size) / min(q.Size, stated.Size)
	if q.Dimension == Time || q.Dimension == Data || math.Abs(ratio-math.Round(ratio)) < 1e-6 {
		return q.rounds(stated.Amount(), q.Unit != stated.Unit)
	}
	// Between two systems nothing comes out even, so either side may be the rounded one: 100 feet is 30 metres.
	return q.rounds(stated.Amount(), true) || q.nearly(stated) || stated.nearly(q)
}

// nearly reports whether the other quantity rounds to this one, and is within 4% of it.
func (q Quantity) nearly(other Quantity) bool {
	return math.Abs(other.In(q.Unit)-q.Value) <= min(q.Precision()/2, math.Abs(q.Value)*0.04)
}

// Precision is the place of the last digit that is not zero: 100 for "2,300".
func (q Quantity) Precision() float64 {
	size, step := math.Abs(q.Value), q.Step
	for step > 0 && step*10 <= size && math.Mod(size, step*10) == 0 && q.Dimension != Temperature {
		step *= 10
	}
	return step
}

// rounds reports whether an amount in base units rounds to the quantity. One that was worked out may be cut to a whole number.
func (q Quantity) rounds(amount float64, workedOut bool) bool {
	low, high := q.Range()
	size := math.Abs(q.Value)
	if workedOut {
		slack := min(max(q.Step/2, size*0.005), size*0.03)
		low, high = min(low, q.Value-slack), max(high, q.Value+slack)
	}
	value, noise := amount/q.Size+q.freezing, 1e-9*(size+q.freezing)
	return low-noise <= value && value <= high+noise
}
