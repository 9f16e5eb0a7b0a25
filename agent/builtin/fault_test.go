package builtin

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"citetrap/agent/episode"
)

var (
	mill  = episode.Passage{ID: "p_00000000aa", Title: "Oxley Mill", Text: "Oxley Mill was built by Ann Prewitt in 1820. It closed in 1931. The owner was Joe Harn."}
	canal = episode.Passage{ID: "p_11111111bb", Title: "Teal Canal", Text: "Teal Canal is a waterway."}
	lane  = episode.Passage{ID: "p_33333333dd", Title: "Lane", Text: "A lane leads to Oxley Mill."}
)

func TestQuote(t *testing.T) {
	for sentence, want := range map[string]string{
		"Oxley Mill was built by Ann Prewitt in 1820.": "Oxley Mill was built by Ann Prewitt in 1820.",
		"It closed in 1931.":                           "Oxley Mill closed in 1931.",
		"Its wheel is gone.":                           "Oxley Mill's wheel is gone.",
		"The owner was Joe Harn.":                      "Oxley Mill: The owner was Joe Harn.",
	} {
		if got := Quote(mill, sentence); got.Claim != want || !slices.Equal(got.PassageIDs, []string{mill.ID}) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestFaultsHoldTheirDefect(t *testing.T) {
	const claim = "Oxley Mill was built by Ann Prewitt in 1820."
	// Each pattern is matched against "claim @ids".
	defects := map[string]string{
		"invent-id":     `^` + claim + ` @p_[0-9a-f]{10}$`,
		"miscopy-id":    `^` + claim + ` @p_(0*[1-9a-f]0*aa|0{8}[^a]a|0{8}a[^a])$`,
		"swap-id":       `^` + claim + ` @p_11111111bb$`,
		"swap-related":  `^` + claim + ` @p_33333333dd$`,
		"change-number": `^Oxley Mill was built by Ann Prewitt in (182[1-9]|1931)\. @p_00000000aa$`,
		"change-name":   `^((Joe Harn|Teal Canal) was built by Ann Prewitt|Oxley Mill was built by (Joe Harn|Teal Canal)) in 1820\. @p_00000000aa$`,
		"negate":        `^Oxley Mill was not built by Ann Prewitt in 1820\. @p_00000000aa$`,
		"add-fact":      `^Oxley Mill was built by Ann Prewitt in 1820, and \w.+\. @p_00000000aa$`,
		"drop-citation": `^` + claim + ` @$`,
	}
	for _, fault := range Faults {
		for seed := range 50 {
			honest := []episode.Citation{Quote(mill, claim)}
			got, applied := fault.Apply(honest, []episode.Passage{mill, canal, lane}, Dice(strconv.Itoa(seed)))
			spelt := got[0].Claim + " @" + strings.Join(got[0].PassageIDs, " ")
			if !applied || reflect.DeepEqual(got, honest) || !regexp.MustCompile(defects[fault.Name]).MatchString(spelt) {
				t.Fatalf("%s gave %q (applied: %v)", fault.Name, spelt, applied)
			}
			if !reflect.DeepEqual(honest[0], Quote(mill, claim)) {
				t.Fatalf("%s changed its argument", fault.Name)
			}
		}
	}
}

func faultNamed(name string) Fault {
	return Faults[slices.IndexFunc(Faults, func(f Fault) bool { return f.Name == name })]
}

func TestOtherFormOfANameIsTheSameName(t *testing.T) {
	lady := episode.Passage{ID: "p_44444444ee", Title: "Ann Prewitt, Lady Oxley", Text: "Ann Prewitt, Lady Oxley, kept bees."}
	if got, applied := faultNamed("swap-id").Apply([]episode.Citation{Quote(lady, lady.Text)}, []episode.Passage{lady, mill}, Dice("")); applied {
		t.Errorf("a passage on Ann Prewitt was taken for unrelated: %v", got)
	}
	tax := episode.Passage{ID: "p_55555555ff", Title: "tax", Text: "A tax is paid in the United States. It goes to the U.S. Treasury, or stays in the U.S. for good."}
	if got, applied := faultNamed("change-name").Apply([]episode.Citation{Quote(tax, "A tax is paid in the United States.")}, []episode.Passage{tax}, Dice("")); applied {
		t.Errorf("the claim is still true: %v", got)
	}
}

func TestFaultsDeclineWhenTheClaimMightStayTrue(t *testing.T) {
	twin := episode.Passage{ID: "p_22222222cc", Title: "Ann Prewitt", Text: "Ann Prewitt built Oxley Mill in 1820."}
	for _, test := range []struct {
		fault  string
		claims []string
	}{
		{"change-number", []string{"The mill had over 60 workers."}},
		{"change-number", []string{"The mill is old."}},
		{"change-name", []string{"The mill closed in 1931."}},
		{"negate", []string{"The mill was never sold."}},
		{"swap-id", []string{"Oxley Mill was built in 1820."}},
		{"swap-related", []string{"Oxley Mill was constructed in 1820."}},
		{"drop-citation", []string{"Oxley Mill closed in 1931.", "In 1931 Oxley Mill closed."}},
		{"invent-id", nil},
	} {
		var citations []episode.Citation
		for _, claim := range test.claims {
			citations = append(citations, episode.Citation{Claim: claim, PassageIDs: []string{mill.ID}})
		}
		if got, applied := faultNamed(test.fault).Apply(citations, []episode.Passage{mill, twin}, Dice("")); applied || !reflect.DeepEqual(got, citations) {
			t.Errorf("%s on %q gave %v", test.fault, test.claims, got)
		}
	}
}
