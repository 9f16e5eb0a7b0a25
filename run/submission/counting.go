package submission

import (
	"fmt"
	"slices"
	"strconv"

	"citetrap/agent/episode"
	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// counting says how a file's markers name passages. It is decided for the whole file,
// since within one answer another way of counting looks just like an invented source.
type counting struct {
	// first is the number of the first passage.
	first int
	// always numbers the passages that have ids too.
	always bool
}

// numbers are the names by which a marker counts.
func numbers() prose.Names {
	names := prose.Names{}
	for n := range 1000 {
		names[strconv.Itoa(n)] = strconv.Itoa(n)
	}
	return names
}

// numbered is a marker that is a number, with its claim.
type numbered struct {
	n      int
	claim  string
	answer *answer
}

// countingOf finds how the markers count, from episodes that were read by ids and from 1.
// It gives a notice for each way in which they depart from that.
func countingOf(answers []answer, episodes []*episode.Episode) (c counting, notices []string, err error) {
	c.first = 1
	var byPlace, besideIDs []numbered
	byID, asNumber := 0, numbers()
	for i, e := range episodes {
		a := &answers[i]
		hasIDs := slices.ContainsFunc(a.passages, func(p passage) bool { return p.id != "" })
		for _, citation := range e.Citations {
			for _, marker := range citation.PassageIDs {
				if hasIDs && !a.bound && e.Sources[marker].Exists {
					byID++
				}
				digits, ok := asNumber.Find(marker)
				n, _ := strconv.Atoi(digits)
				switch {
				case ok && a.unsureBars && (numbered{n, citation.Claim, a}).fitsAnother():
					return c, nil, fmt.Errorf(`%s: the passages are joined with "|", which a passage seems to hold too, so [%s] could `+
						`name another than was meant; give them as a list, as deepeval's JSON does`, a.place, marker)
				case !ok || n > len(a.passages):
				case n <= a.counted && !slices.ContainsFunc(a.passages, func(p passage) bool { return p.id == digits }):
					byPlace = append(byPlace, numbered{n, citation.Claim, a})
				case a.bound:
				case hasIDs:
					besideIDs = append(besideIDs, numbered{n, citation.Claim, a})
				default:
					byPlace = append(byPlace, numbered{n, citation.Claim, a})
				}
			}
		}
	}
	if c.always = len(besideIDs) > 2*byID; c.always {
		byPlace = append(byPlace, besideIDs...)
		notices = append(notices, "The markers do not hold the passages' ids, so they are read as places in each list of passages.")
	}
	zero := slices.IndexFunc(byPlace, func(m numbered) bool { return m.n == 0 })
	if zero < 0 {
		return c, notices, nil
	}
	// A [0] is either invented or the first passage. Each marker votes for the passage nearer to its claim.
	var votes [2]int
	for _, m := range byPlace {
		if lead := m.overlap(m.n) - m.overlap(m.n-1); lead > 0 {
			votes[0]++
		} else if lead < 0 {
			votes[1]++
		}
	}
	switch place := byPlace[zero].answer.place; {
	case votes[0] >= 3*votes[1]:
		c.first, notices = 0, append(notices, fmt.Sprintf("The markers count from 0 (as at %s), so [0] is the first passage.", place))
	case votes[1] < 2*votes[0]:
		err = fmt.Errorf(`%s: there is a marker [0], but %d of the file's markers fit counting from 0 and %d counting from 1; give each passage the "id" that its marker holds`, place, votes[0], votes[1])
	}
	return c, notices, err
}

// fitsAnother reports whether the claim has more words of some other passage than of the one at its place, from 1.
func (m numbered) fitsAnother() bool {
	own := m.overlap(max(m.n, 1) - 1)
	for index := range m.answer.passages {
		if m.overlap(index) > own {
			return true
		}
	}
	return false
}

// overlap counts the claim's words that the passage at an index has. It is -1 where there is no passage.
func (m numbered) overlap(index int) (count int) {
	if index < 0 || index >= len(m.answer.passages) {
		return -1
	}
	p := m.answer.passages[index]
	held := text.Words(p.title + " " + p.text)
	for _, word := range text.Words(m.claim) {
		if !text.IsStop(word) && slices.Contains(held, word) {
			count++
		}
	}
	return count
}
