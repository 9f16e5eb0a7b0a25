package builtin

import "citetrap/agent/episode"

// read searches for the question, then compares two things or follows a bridge.
func read(d *research) finding {
	if len(d.search(d.question.text, episode.MaxK)) == 0 {
		return finding{}
	}
	if pair, ok := d.pair(); ok {
		return d.question.compare(pair)
	}
	if d.question.wants == "" {
		return d.question.confirm(d.question.cues(), d.pages[0])
	}
	return d.bridge()
}

// readSloppily reads, then commits one citation fault on some of the questions.
func readSloppily(d *research) finding {
	const percentFaulty = 45
	found, dice := read(d), Dice(d.question.text)
	if dice.IntN(100) >= percentFaulty {
		return found
	}
	for _, nth := range dice.Perm(len(Faults)) {
		if faulty, applied := Faults[nth].Apply(found.citations, d.shown(), dice); applied {
			return finding{found.answer, faulty}
		}
	}
	return found
}
