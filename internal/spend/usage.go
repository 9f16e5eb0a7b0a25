// Package spend counts what calls to a model take, in tokens and in dollars.
package spend

import (
	"cmp"
	"fmt"
	"strconv"
)

// Usage is what some calls took. Its zero value is no calls.
type Usage struct {
	Calls int `json:"calls"`
	// Input includes Cached and CacheWrites, and Output includes Reasoning.
	Input       int `json:"input"`
	Cached      int `json:"cached"`
	CacheWrites int `json:"cache_writes,omitempty"`
	Output      int `json:"output"`
	Reasoning   int `json:"reasoning"`
	// Estimated counts the calls whose tokens the endpoint did not report, and
	// which were worked out from the length of the text.
	Estimated int `json:"estimated,omitempty"`
	// Cost is in US dollars: what the endpoint says it charged, or else what its price comes to.
	// It is nil when that is unknown for any call.
	Cost *float64 `json:"cost"`
	// Seconds is the endpoint's latency, without waits and failed attempts.
	Seconds float64 `json:"seconds"`
}

// Add adds other to u. It never writes through Cost, so copies of u stay as they were.
func (u *Usage) Add(other Usage) {
	switch {
	case other.Calls == 0:
	case u.Calls == 0:
		u.Cost = other.Cost
	case u.Cost == nil || other.Cost == nil:
		u.Cost = nil
	default:
		u.Cost = new(*u.Cost + *other.Cost)
	}
	u.Calls += other.Calls
	u.Input += other.Input
	u.Cached += other.Cached
	u.CacheWrites += other.CacheWrites
	u.Output += other.Output
	u.Reasoning += other.Reasoning
	u.Estimated += other.Estimated
	u.Seconds += other.Seconds
}

// Tokens spells a count of tokens briefly, such as "1.2M".
func Tokens(n int) string {
	switch {
	case n >= 999_500:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	case n >= 10_000:
		return fmt.Sprintf("%.0fk", float64(n)/1e3)
	default:
		return strconv.Itoa(n)
	}
}

// Dollars spells a cost. An unknown one is never shown as zero.
func Dollars(cost *float64) string {
	switch {
	case cost == nil:
		return "unknown"
	case *cost > 0 && *cost < 0.1:
		return fmt.Sprintf("$%.4f", *cost)
	default:
		return fmt.Sprintf("$%.2f", *cost)
	}
}

// Priced returns u with its cost worked out at price, if the cost was unknown and the price is not.
func (u Usage) Priced(price *Price) Usage {
	if u.Cost == nil && price != nil {
		u.Cost = new(price.Of(u))
	}
	return u
}

// Dollars returns the cost as far as it is known, for sums that must not wait for a price.
func (u Usage) Dollars() float64 { return *cmp.Or(u.Cost, new(0.0)) }
