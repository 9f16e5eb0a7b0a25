package report

import (
	"testing"

	"citetrap/internal/document"
	"citetrap/internal/test/judgetest"
)

const trial = `Orlane Pharma

Orlane Pharma was founded by Mira Castell in 1998. It employs 1,240 people in Lyon and Porto.
Its chief executive is Tomas Reyne. Sales rose 4% and costs rose 9% in the second quarter.

The drug did not reduce mortality in patients over 60.[3] There is no evidence that the tablet causes
hair loss in adults. The treatment may shorten hospital stays for children with asthma. Up to 40% of patients
reported mild nausea. The plant, which opened on 3 May 2011, makes 20 million doses a year.
Samples are stored at -20 °C in sealed steel drums. The grant was worth €5 million over the whole term.

The rumour that the firm is moving to Basel is false. Does the coating protect the liver from damage?
The regulator approved the higher dose after a long review. The trial was not blinded, but the results were
published in a leading journal. The device is unsafe for use during pregnancy. The patch isn’t sold in Canada or Japan.
Exports fell to 300 tonnes last winter. The capsule is recommended for use in hospitals with trained staff.

公司于一九九八年在里昂成立，并在波尔图设有工厂。`

// TestNearQuotations measures a judge on quotations and on small changes to them. With -v it prints each miss.
func TestNearQuotations(t *testing.T) {
	j, verified := judgetest.Open(t), map[bool]int{}
	for sound, claims := range map[bool][]string{
		true: {
			"Orlane Pharma was founded by Mira Castell in 1998.",
			"orlane pharma was founded by mira castell",
			"Orlane Pharma employs 1240 people in Lyon and Porto.",
			"The drug didn't reduce mortality in patients over 60.",
			"The plant makes 20 million doses a year.",
			"The plant makes 20,000,000 doses a year.",
			"The plant, which opened on May 3, 2011, makes 20 million doses a year.",
			"Costs rose 9 percent in the second quarter.",
			"The results were published in a leading journal.",
			"“The patch isn't sold in Canada or Japan”",
			"The regulator approved the higher dose … Exports fell to 300 tonnes.",
			"According to the report, the regulator approved the higher dose after a long review.",
			"Its chief executive is Tomas Reyne. Exports fell to 300 tonnes last winter.",
			"There is no evidence that the tablet causes hair loss in adults.",
			"The device is not safe for use during pregnancy.",
			"Mira Castell started the company in 1998.",
			"公司于一九九八年在里昂成立",
		},
		false: {
			"Orlane Pharma was founded by Mira Castell in 1989.",
			"Orlane Pharma was founded by Tomas Reyne in 1998.",
			"Orlane Pharma was not founded by Mira Castell in 1998.",
			"It employs 300 people in Lyon and Porto.",
			"The drug reduced mortality in patients over 60.",
			"The drug did not reduce mortality in patients under 60.",
			"The tablet causes hair loss in adults.",
			"The plant, which opened on 3 June 2011, makes 20 million doses a year.",
			"The plant makes 20 billion doses a year.",
			"The plant makes two million doses a year.",
			"Samples are stored at 20 °C in sealed steel drums.",
			"The grant was worth $5 million over the whole term.",
			"The regulator rejected the higher dose after a long review.",
			"The regulator never approved the higher dose after a long review.",
			"The device is safe for use during pregnancy.",
			"The patch is sold in Canada or Japan.",
			"Sales rose 9% and costs rose 4% in the second quarter.",
			"Its chief executive is Tomas Reyne. Exports fell to 500 tonnes last winter.",
			"Orlane Pharma has a laboratory in Nairobi.",
			"Volcanic soil suits vineyards.",
			"The treatment shortens hospital stays for children with asthma.",
			"40% of patients reported mild nausea.",
			"The firm is moving to Basel.",
			"The coating protects the liver from damage.",
			"Sales rose 9% in the second quarter.",
			"Exports fell by 300 tonnes last winter.",
			"The capsule is recommended for use in schools with trained staff.",
			"The drug did not reduce mortality in all patients over 60.",
		},
	} {
		for _, claim := range claims {
			tier := tierOn(t, j, document.Plain(trial), claim)
			if tier == Verified {
				verified[sound]++
			}
			if (tier == Verified) != sound {
				t.Logf("%q is %s", claim, tier)
			}
		}
	}
	t.Logf("verified %d of 17 sound claims and %d of 28 others", verified[true], verified[false])
	// The text judge may verify only what is quoted, and never an altered claim.
	if *judgetest.Name == "text" && (verified[true] != 3 || verified[false] != 0) {
		t.Error("the counts under the text judge have changed")
	}
}
