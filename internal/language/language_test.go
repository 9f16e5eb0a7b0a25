package language_test

import (
	"testing"

	"citetrap/internal/language"
	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
)

func TestForeign(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"Die Brücke wurde nicht 1901 von Oda Brask gebaut.", "Le pont n'a pas été construit en 1901.", "El puente no fue construido por ella.",
			"Młyn został zbudowany przez miejscowych rybaków.", "Мост построен в 1901 году.", "这座桥建于1901年。", "この橋は1901年に完成した。", "افتتح الجسر في عام 1901.",
		},
		false: {
			"", "1901", "Born 1901, Velm.", "Ludwig van der Tarn y Velm", "Museo Nacional de Bellas Artes de La Plata", "Quercus robur subsp. pedunculiflora",
			`Brask wrote "Die Liebe ist nicht von dieser Welt".`, "Its Chinese name is 中华人民共和国铁道部.", "Set `de_la_en` to `est`.", "Venn et al. v. Pike et al. failed.",
		},
	} {
		for _, s := range texts {
			if language.Foreign(s) != want {
				t.Errorf("Foreign(%q) is not %v", s, want)
			}
		}
	}
}

func TestPublicClaimsAreEnglish(t *testing.T) {
	for _, file := range []string{"labels/wice", "labels/vitaminc", "labels/fever_symmetric", "labels/factcheck_gpt", "attribution/attributedqa", "attribution/expertqa"} {
		lines, err := records.All[struct {
			Claim string `json:"claim"`
		}](testenv.Shared(t, file+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range lines {
			if language.Foreign(line.Claim) {
				t.Errorf("%s: %q is taken for foreign", file, line.Claim)
			}
		}
	}
}
