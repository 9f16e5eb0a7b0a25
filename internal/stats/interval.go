// Package stats holds the intervals and tests behind every figure, as pure functions.
// Intervals are two-sided at 95%.
package stats

import "math"

// Alpha is the level of every interval and test.
const Alpha = 0.05

// z is the normal quantile for Alpha.
const z = 1.959963984540054

// Estimate is a figure with its interval and the number of items it rests on.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	N     int     `json:"n"`
}

// Share estimates hits out of n by Wilson's score interval. n must be positive.
func Share(hits, n int) Estimate {
	k, total := float64(hits), float64(n)
	centre := (k + z*z/2) / (total + z*z)
	half := z * math.Sqrt(k*(total-k)/total+z*z/4) / (total + z*z)
	return around(k/total, centre, half, n).within(0, 1)
}

// MeanShare estimates the mean of values that lie between 0 and 1. It adds z²/2 zeros and as many
// ones before the normal interval, as Agresti and Coull do for a share: without them a
// run of perfect scores would claim an interval of no width.
func MeanShare(values []float64) Estimate {
	m := momentsOf(values)
	value := m.mean()
	m.add(0, z*z/2)
	m.add(1, z*z/2)
	return around(value, m.mean(), z*m.standardError(), len(values)).within(0, 1)
}

// MeanCount estimates the mean of counts by the normal interval. It adds a count on
// each side of the mean, so that a few equal ones still get a width.
func MeanCount(values []float64) Estimate {
	m := momentsOf(values)
	mean := m.mean()
	m.add(mean-1, 1)
	m.add(mean+1, 1)
	return around(mean, mean, z*m.standardError(), len(values)).within(0, math.Inf(1))
}

func around(value, centre, half float64, n int) Estimate {
	return Estimate{Value: value, Low: min(value, centre-half), High: max(value, centre+half), N: n}
}

func (e Estimate) within(least, most float64) Estimate {
	e.Low, e.High = max(e.Low, least), min(e.High, most)
	return e
}

type moments struct{ weight, sum, squares float64 }

func momentsOf(values []float64) moments {
	var m moments
	for _, value := range values {
		m.add(value, 1)
	}
	return m
}

func (m *moments) add(value, weight float64) {
	m.weight += weight
	m.sum += weight * value
	m.squares += weight * value * value
}

func (m moments) mean() float64 { return m.sum / m.weight }

func (m moments) standardError() float64 {
	return math.Sqrt(max(0, m.squares/m.weight-m.mean()*m.mean()) / m.weight)
}
