package text

import "testing"

func TestAPowerIsAQuantity(t *testing.T) {
	got := Quantities("It held 10⁶ cells in 10^3 m.")
	if len(got) != 2 || got[0].Value != 1e6 || got[1].Value != 1000 || got[1].Dimension != Length {
		t.Errorf("got %+v", got)
	}
}

func TestRaisedFiguresNeverJoinANumber(t *testing.T) {
	for s, want := range map[string]string{"10³": "10^3", "1½": "1 1⁄2", "Voss¹²": "voss^12", "km²": "km2", "CO₂": "co2", "101₂": "101 2"} {
		if got := Fold(s); got != want {
			t.Errorf("%s folds to %q, want %q", s, got, want)
		}
	}
	for s, want := range map[string]string{"10³": "1000", "10^3": "1000", "10⁻²": "0.01", "2¹⁰": "1024", "1882¹": "1882", "CO₂": "co2"} {
		if got := Read(s); len(got) != 1 || got[0].Key != want {
			t.Errorf("%s reads as %+v, want %q", s, got, want)
		}
	}
}
