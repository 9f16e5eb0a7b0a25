package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus/source"
)

// Fields says where a layout of the user's own keeps each part of an answer: a dotted path, by the part's name.
type Fields map[string]string

var fieldNames = []string{
	"records", "question", "response", "passages", "gold_answer", "id", "source_id", "type",
	"passage.text", "passage.id", "passage.title", "passage.url",
}

// ParseFields reads pairs of the form NAME=PATH.
func ParseFields(pairs []string) (Fields, error) {
	fields := Fields{}
	for _, pair := range pairs {
		name, path, _ := strings.Cut(pair, "=")
		if name, path = strings.TrimSpace(name), strings.TrimSpace(path); !slices.Contains(fieldNames, name) || path == "" {
			return nil, fmt.Errorf("--field %q must be NAME=PATH, where NAME is one of %s", pair, strings.Join(fieldNames, ", "))
		}
		// People also write a place as results[0].
		fields[name] = strings.Trim(strings.NewReplacer("[]", "", "[", ".", "]", "").Replace(path), ".")
	}
	return fields, nil
}

// apply gives each line its parts under our keys. A path that leads nowhere in any line is a slip.
func (f Fields) apply(lines []line) error {
	given := slices.Clone(lines)
	for _, name := range fieldNames[1:] {
		found := f[name] == "" || lines == nil
		for i := 0; i < len(lines) && f[name] != ""; i++ {
			place := func(into *value, key string, from value) {
				// A null must hide the other keys that would stand for this one.
				part := from.At(f[name])
				*into, found = into.Without(standIns[key]...).With(key, part), found || part.Spelled() != ""
			}
			if key, inPassage := strings.CutPrefix(name, "passage."); inPassage {
				passages := slices.Clone(lines[i].Get(passagesKeys...).Unpacked().List())
				for at := range passages {
					place(&passages[at], key, passages[at])
				}
				lines[i].Value = lines[i].With("passages", value{Kind: '[', Items: passages})
			} else {
				place(&lines[i].Value, name, given[i].Value)
			}
		}
		if !found {
			return fmt.Errorf("%s: nothing is at %q, here or further on; %s", given[0].place, f[name], howToName(name, given[0].Value))
		}
	}
	return nil
}

var standIns = map[string][]string{"passages": passagesKeys, "gold_answer": source.ReferenceKeys, "id": {"question_id"}}

// mostKeysListed keeps a refusal short.
const mostKeysListed = 40

func (l line) lacks(name string) error {
	return fmt.Errorf("the line has no %q; %s", name, howToName(name, l.Value))
}

// howToName ends a refusal with the keys that a record has, and the way to say which holds a part.
func howToName(name string, record value) string {
	paths := record.Paths()
	if len(paths) > mostKeysListed {
		paths = append(paths[:mostKeysListed], "and more")
	}
	return fmt.Sprintf("its keys are %s. Say where each part is, as in --field %s=PATH", cmp.Or(strings.Join(paths, ", "), "none"), name)
}
