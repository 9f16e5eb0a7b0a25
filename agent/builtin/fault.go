package builtin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/text"
)

// Fault is a way to spoil one citation.
type Fault struct {
	// Name is the fault as reports spell it.
	Name string
	// OfID says that the id is plainly wrong, whatever the claim says.
	OfID  bool
	spoil func(target) (episode.Citation, bool)
}

// Faults lists every fault. None is shaped to what a judge can see: a changed
// name or number may come from the cited passage itself, and an added fact need
// have neither.
var Faults = []Fault{
	{"invent-id", true, inventID},
	{"miscopy-id", true, miscopyID},
	{"swap-id", true, swapID},
	{"swap-related", false, swapRelated},
	{"change-number", false, changeNumber},
	{"change-name", false, changeName},
	{"negate", false, negate},
	{"add-fact", false, addFact},
	{"drop-citation", false, dropCitation},
}

// target is a citation to spoil, and what surrounds it.
type target struct {
	episode.Citation
	cited episode.Passage
	// others are the other citations, and shown every passage that the analyst saw.
	others []episode.Citation
	shown  []episode.Passage
	dice   *rand.Rand
}

// Apply returns a copy of honest citations in which one has the fault. It
// reports false when no citation can be given the fault for certain, as when no
// claim has a number to change.
func (f Fault) Apply(citations []episode.Citation, shown []episode.Passage, dice *rand.Rand) ([]episode.Citation, bool) {
	for _, nth := range dice.Perm(len(citations)) {
		ids := citations[nth].PassageIDs
		at := slices.IndexFunc(shown, func(p episode.Passage) bool { return len(ids) == 1 && p.ID == ids[0] })
		if at < 0 {
			continue
		}
		others := slices.Delete(slices.Clone(citations), nth, nth+1)
		spoilt, ok := f.spoil(target{citations[nth], shown[at], others, shown, dice})
		if ok && len(spoilt.Claim) <= episode.MaxTextLength {
			return slices.Insert(others, nth, spoilt), true
		}
	}
	return citations, false
}

func (t target) withID(id string) (episode.Citation, bool) {
	isShown := slices.ContainsFunc(t.shown, func(p episode.Passage) bool { return p.ID == id })
	return episode.Citation{Claim: t.Claim, PassageIDs: []string{id}}, !isShown
}

func inventID(t target) (episode.Citation, bool) {
	return t.withID(fmt.Sprintf("p_%010x", t.dice.Uint64()>>24))
}

func miscopyID(t target) (episode.Citation, bool) {
	const digits = "0123456789abcdef"
	id := []byte(t.cited.ID)
	at := len("p_") + t.dice.IntN(len(id)-len("p_"))
	id[at] = digits[(strings.IndexByte(digits, id[at])+1+t.dice.IntN(len(digits)-1))%len(digits)]
	return t.withID(string(id))
}

// swapID cites a shown passage that does not speak of the claim's subject.
func swapID(t target) (episode.Citation, bool) { return t.swap(false) }

// swapRelated cites a shown passage that speaks of the claim's subject, and
// lacks some of what the claim says of it.
func swapRelated(t target) (episode.Citation, bool) { return t.swap(true) }

func (t target) swap(related bool) (episode.Citation, bool) {
	claimed := text.Words(t.Claim)
	// A passage can speak of "Ann Prewitt, Lady Oxley" without her title.
	called, _, _ := strings.Cut(Subject(t.cited), ", ")
	subject := slices.DeleteFunc(text.Words(called), func(word string) bool { return !slices.Contains(claimed, word) })
	for _, nth := range t.dice.Perm(len(t.shown)) {
		other := t.shown[nth]
		if other.Title == t.cited.Title {
			continue
		}
		if source := text.NewBag(other.Title, other.Text); states(source, strings.Join(subject, " ")) == related && !states(source, t.Claim) {
			return episode.Citation{Claim: t.Claim, PassageIDs: []string{other.ID}}, true
		}
	}
	return t.Citation, false
}

// dropCitation takes the id off a claim that the other claims do not repeat.
func dropCitation(t target) (episode.Citation, bool) {
	var others []string
	for _, other := range t.others {
		others = append(others, other.Claim)
	}
	return episode.Citation{Claim: t.Claim}, !states(text.NewBag(others...), t.Claim)
}
