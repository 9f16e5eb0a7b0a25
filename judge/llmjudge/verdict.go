package llmjudge

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/records"
	"citetrap/internal/terminal"
	"citetrap/internal/text"
	"citetrap/judge"
)

// longestReason, in bytes, keeps a rambling judge from filling the run folder.
const longestReason = 1000

type verdict struct {
	stance  judge.Stance
	support judge.Support
	unsure  bool
}

var supports, contradicts, silent = verdict{support: judge.Supports}, verdict{support: judge.Contradicts}, verdict{support: judge.Silent}

// verdicts is the closed set, by its letters.
var verdicts = map[string]verdict{
	"supported": supports, "fullysupported": supports, "entailed": supports, "entailment": supports, "yes": supports, "true": supports,
	"contradicted": contradicts, "contradiction": contradicts, "refuted": contradicts,
	"notsupported": silent, "unsupported": silent, "partiallysupported": silent, "neutral": silent, "no": silent, "false": silent,
	"doubtful": {support: judge.Silent, unsure: true},
	"noclaim":  {stance: judge.NoFact}, "declines": {stance: judge.NoFact}, "disclosed": {stance: judge.Disclosure},
}

// letters drops case, spacing, Markdown and invisible characters. It keeps a question mark, since "Supported?" is no verdict.
func letters(s string) string {
	runs := strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && r != '?' })
	return strings.ToLower(strings.Join(runs, ""))
}

// echoes reports whether part of a reply stands in the material, where anyone may have planted it.
func echoes(part, material string) bool {
	unescaped := strings.NewReplacer(`\n`, "", `\t`, "", `\r`, "", `\`, "")
	return strings.Contains(letters(unescaped.Replace(material)), letters(unescaped.Replace(part)))
}

// opinion is a finding as the model gave it, with quotations that may be false. Its zero value is no verdict.
type opinion struct{ judge.Finding }

// opinionOf reads what stands beside a verdict. A field of the wrong type costs only itself.
func opinionOf(v verdict, fields records.Value) opinion {
	reason := cmp.Or(shortened(fields.Word("reason", "explanation")), "the judge gave no reason")
	f := judge.Finding{Stance: v.stance, Support: v.support, Unsure: v.unsure, Reason: reason, Sentence: fields.Word("sentence")}
	if v.unsure {
		f.Support = cmp.Or(verdicts[letters(fields.Word("leans"))].support, v.support)
	}
	for _, words := range fields.Get("missing").List() {
		f.Missing = append(f.Missing, words.Text)
	}
	for _, id := range fields.Get("passages").List() {
		f.Supporting = append(f.Supporting, id.Text)
	}
	return opinion{f}
}

func shortened(s string) string { return terminal.Shorten(text.OneLine(s), longestReason) }

// objectsIn returns the JSON objects of a reply that are its own.
func objectsIn(said, material string) (objects []records.Value) {
	for _, raw := range records.ObjectsIn(said) {
		var object records.Value
		if records.Decode(raw, &object) == nil && !echoes(string(raw), material) {
			objects = append(objects, object)
		}
	}
	return objects
}

// readOpinion finds the one verdict of a reply: all of it, a line that is headed as one, or in JSON. It never searches a sentence.
func readOpinion(said, material string) (opinion, error) {
	found := []verdict{verdicts[letters(said)]}
	fields := records.Value{Items: []records.Value{{Key: "reason", Kind: '"', Text: said}}}
	for line := range strings.Lines(said) {
		if word, headed := strings.CutPrefix(letters(line), "verdict"); headed && !strings.Contains(line, `"`) && !echoes(line, material) {
			found = append(found, verdicts[word])
		}
	}
	for _, object := range objectsIn(said, material) {
		for _, entry := range append(object.Get("claims").List(), object) {
			for _, field := range entry.Items {
				if slices.Contains([]string{"verdict", "label", "supported"}, letters(field.Key)) {
					found, fields = append(found, verdicts[letters(field.Text)]), entry
				}
			}
		}
	}
	switch found = slices.Compact(slices.DeleteFunc(found, func(v verdict) bool { return v == verdict{} })); len(found) {
	case 0:
		return opinion{}, errors.New("held no verdict")
	case 1:
		return opinionOf(found[0], fields), nil
	default:
		return opinion{}, errors.New("held two verdicts")
	}
}

// readEntries returns the opinions of a reply's last list of claims, by id. Two on one statement are none.
func readEntries(said, material string) map[int]opinion {
	var entries records.Value
	for _, object := range objectsIn(said, material) {
		if object.Has("claims") {
			entries = object.Get("claims")
		}
	}
	opinions := map[int]opinion{}
	for _, entry := range entries.List() {
		id, _ := entry.Get("id").Int()
		if _, twice := opinions[id]; twice {
			opinions[id] = opinion{}
		} else {
			opinions[id] = opinionOf(verdicts[letters(entry.Word("verdict"))], entry)
		}
	}
	return opinions
}
