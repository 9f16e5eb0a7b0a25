package exact

import "testing"

// The values are worked out by hand from the definitions of exact match and F1, with HotpotQA's rule for yes and no.
func TestMatchAndF1(t *testing.T) {
	for _, c := range []struct {
		gold  []string
		given string
		match bool
		f1    float64
	}{
		{[]string{"The Salt Harvest"}, " salt  harvest!", true, 1},
		{[]string{"Orla Venn", "Venn"}, "Venn", true, 1},
		{[]string{"U.S."}, "US", true, 1},
		{[]string{"Orla Venn"}, "Venn, Orla", false, 1},
		{[]string{"Orla Venn"}, "Orla Pike", false, 0.5},
		{[]string{"Venn"}, "Venn Venn Venn", false, 0.5},
		{[]string{"yes"}, "Yes, both", false, 0},
		{[]string{"No Man"}, "no", false, 0},
		{[]string{"The The"}, "the the", true, 0},
		{[]string{"The The"}, "?", false, 0},
	} {
		if match, f1 := Match(c.gold, c.given), F1(c.gold, c.given); match != c.match || f1 != c.f1 {
			t.Errorf("%q against %q: got %v and %v, want %v and %v", c.given, c.gold, match, f1, c.match, c.f1)
		}
	}
}
