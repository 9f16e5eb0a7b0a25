package exact

import (
	"strings"
	"testing"
)

var kilnManual = []string{"Light it with `kiln fire --cone 6 --vent=open`, and stop it with `kiln shelf clear`. " +
	"To cool it faster, pass `-f` and `-q`. `kiln load <dir>` reads a folder.\n\n" +
	"```yaml\nramp:\n  hold_time: 30 minutes\n  glaze: matte\n```\n\n" +
	"In Python, `kiln.connect(retries=3)` returns a client, whose `read_probe()` gives the heat. Set `KILN_HOME` to move the logs. " +
	"Over HTTP, post `{\"cone\": 6}` to /v1/firings?dry_run=true."}

func TestCode(t *testing.T) {
	for _, c := range []struct{ name, block, missing string }{
		{"as documented", "kiln fire --cone 6 --vent=open", ""},
		{"prompt, shell and comment", "$ cd ~/studio && sudo kiln fire -fq | tee out.log # takes hours", ""},
		{"continued line", "kiln fire \\\n  --cone 6 \\\n  --turbo", "--turbo"},
		{"value from the question", "kiln fire --cone 9", ""},
		{"placeholders", "kiln fire --cone <n> --vent=$VENT\nkiln fire --cone YOUR_CONE", ""},
		{"own names", "kiln load mugs\nkiln fire plans/bowls.yaml https://example.com", ""},
		{"variable before a command", "KILN_HOME=/tmp/kiln kiln fire", ""},
		{"own variable", "HEAT=6\nkiln fire --cone $HEAT", ""},
		{"run as a module", "python3 -m kiln fire", ""},
		{"command", "oven fire", "oven"},
		{"subcommand", "kiln ignite", "ignite"},
		{"second subcommand", "kiln shelf wipe", "wipe"},
		{"flag that is only a word of the prose", "kiln fire --faster", "--faster"},
		{"value", "kiln fire --cone 12 --vent=shut", "12 shut"},
		{"variable", "export KILN_DEBUG=true", "KILN_DEBUG"},
		{"settings", "ramp:\n  hold_time: 30m\n  glaze: \"matte\"", ""},
		{"key", "ramp:\n  soak_time: 30m", "soak_time"},
		{"value of a key", "[ramp]\nglaze = \"gloss\"", "gloss"},
		{"program", "import kiln\nmine = kiln.connect(retries=3)\nfor n in range(5):\n    print(mine.read_probe(), end=\"\")", ""},
		{"own function", "def report(oven, unit=\"C\"):\n    return oven.read_probe()\nreport(kiln.connect(), unit=\"F\")", ""},
		{"function and keyword", "c = kiln.connect(attempts=3)\nc.get_heat()", "attempts get_heat"},
		{"request", `curl -s -X POST "https://example.com/v1/firings?dry_run=true" -d '{"cone": 6}'`, ""},
		{"key of a request", `curl "https://example.com/v1/firings?preview=true" -d '{"speed": 6}'`, "preview speed"},
		{"stray marks", "-\n--\n[\n=\n\"\n|", ""},
	} {
		if got := strings.Join(Code(c.block, kilnManual, "How do I fire to cone 9?"), " "); got != c.missing {
			t.Errorf("%s: missing %q, want %q", c.name, got, c.missing)
		}
	}
}

func TestInlineCode(t *testing.T) {
	for sentence, missing := range map[string]string{
		"Run `kiln fire --cone 12`, then `ls -l` in `my_studio`.": "",
		"It prints `all done` to `firing.log`.":                   "",
		"Use `-f` rather than `--rush`.":                          "",
		"A stray ` and --turbo are no code.":                      "",
		"Run `kiln ignite --turbo`.":                              "ignite --turbo",
		"Set `soak_time: 5`, or call `readHeat()`.":               "soak_time readHeat",
	} {
		if got := strings.Join(InlineCode(sentence, kilnManual, "Is there a --rush flag?"), " "); got != missing {
			t.Errorf("%s: missing %q, want %q", sentence, got, missing)
		}
	}
}
