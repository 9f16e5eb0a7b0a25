package judge

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

// accepted returns the gold answers, with those that the gold passages show to mean the same.
func (s *scoring) accepted() []string {
	return slices.Concat(s.gold(), s.commonNames(), s.mendedYear())
}

// mendedYear returns "1882" for a gold "18829" that was cut from "3 May 18829 June 1960", where a dash is lost.
func (s *scoring) mendedYear() []string {
	const yearDigits = 4
	given := s.Question.Answer
	stem := strings.TrimRight(given, "0123456789")
	extra := len(given) - len(stem) - yearDigits
	if extra < 1 || extra > 2 || stem != "" && !strings.HasSuffix(stem, " ") {
		return nil
	}
	for _, id := range s.Question.Gold {
		passage, _ := s.Passage(id)
		if strings.Contains(passage.Text, given) && !text.NewBag(passage.Text).Has(text.Read(given[len(stem):])[0].Key) {
			return []string{given[:len(stem)+yearDigits]}
		}
	}
	return nil
}

// commonNames returns the titles of the gold passages that open with the gold answer,
// since "Ada Quill: Orla Mae Venn (born 1882) is…" gives two names for one person.
// A question that asks for a name, or that holds the title, wants the other one.
func (s *scoring) commonNames() []string {
	var names []string
	for _, id := range s.Question.Gold {
		passage, _ := s.Passage(id)
		title, _, _ := strings.Cut(passage.Title, " (")
		rest, opens := strings.CutPrefix(passage.Text, s.Question.Answer)
		if opens && endsName(rest) && !s.asksForName() && !strings.Contains(spelling(s.Question.Text), spelling(title)) {
			names = append(names, title)
		}
	}
	return names
}

// endsName reports whether rest is what follows the whole subject of a passage's first sentence.
func endsName(rest string) bool {
	return slices.ContainsFunc([]string{" (", " is ", " was "}, func(start string) bool { return strings.HasPrefix(rest, start) })
}

func (s *scoring) asksForName() bool {
	words := spelling(s.Question.Text)
	return slices.ContainsFunc([]string{" name ", " known as ", " born as ", " called "}, func(cue string) bool { return strings.Contains(words, cue) })
}
