package text

import (
	"strconv"
	"strings"
	"sync"

	"citetrap/data"
)

// Dimension is what a unit measures. A bare number has none.
type Dimension string

// The dimensions that rules name. The list of units has more.
const (
	Time        Dimension = "time"
	Data        Dimension = "data"
	Length      Dimension = "length"
	Money       Dimension = "money"
	Factor      Dimension = "factor"
	Temperature Dimension = "temperature"
)

// Unit is a size in the base unit of a dimension. A bare number's size is 1.
type Unit struct {
	Dimension Dimension
	Size      float64
	// Currency is a code such as "EUR", for money that names one.
	Currency string
	// freezing is what a scale of temperature reads at 0 °C.
	freezing float64
}

// units holds the meanings of each spelling, the usual one first.
var units = sync.OnceValue(func() map[string][]Unit {
	table := map[string][]Unit{}
	for _, row := range data.WordRows("units") {
		dimension, detail, _ := strings.Cut(row[0], ":")
		unit := Unit{Dimension: Dimension(dimension)}
		unit.Size, _ = strconv.ParseFloat(row[1], 64) // the list is built in
		if unit.Dimension == Money {
			unit.Currency = detail
		} else if detail != "" {
			unit.freezing, _ = strconv.ParseFloat(detail, 64)
		}
		for _, spelling := range row[2:] {
			spelling = strings.ReplaceAll(spelling, "_", " ")
			table[spelling] = append(table[spelling], unit)
			if unit.Dimension == Length {
				addPowers(table, spelling, unit.Size)
			}
		}
	}
	return table
})

// addPowers adds the square and the cube of a length, in square metres and litres.
func addPowers(table map[string][]Unit, length string, metres float64) {
	for _, area := range []string{"square " + length, "sq " + length, "sq. " + length, length + "²", length + "2"} {
		table[area] = []Unit{{Dimension: "area", Size: metres * metres}}
	}
	for _, volume := range []string{"cubic " + length, "cu " + length, length + "³", length + "3"} {
		table[volume] = []Unit{{Dimension: "volume", Size: 1000 * metres * metres * metres}}
	}
}

// Meanings returns the units that a spelling in lower case, such as "ms", "%" or "square miles", may name, the usual one first.
func Meanings(spelling string) []Unit { return units()[spelling] }

// longestUnit bounds the bytes of a unit's spelling.
const longestUnit = 24

// leadingUnit returns the meanings of the longest spelling of a unit that s starts with, and how many bytes of s it takes.
func leadingUnit(s string) (meanings []Unit, size int) {
	for end := min(len(s), longestUnit); end > 0; end-- {
		if startsWord(s[end:]) && (isASCIILetter(s[end-1]) || isDigit(s[end-1])) {
			continue
		}
		if meanings = units()[strings.ToLower(plainSpaces.Replace(s[:end]))]; meanings != nil {
			return meanings, end
		}
	}
	return nil, 0
}

var plainSpaces = strings.NewReplacer("-", " ", "\u00a0", " ", "\u202f", " ")
