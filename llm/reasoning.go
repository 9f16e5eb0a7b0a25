package llm

import (
	"regexp"
	"strings"
)

var reasoningTag = regexp.MustCompile(`(?i)</?(?:think|thinking|thought|reasoning)>|\[/?THINK\]|<\|channel\|>(?:analysis|final)<\|message\|>`)

// splitReasoning takes reasoning blocks out of a reply. A block that never
// closes runs to the end. A first tag that closes ends a block which the
// server's chat template opened.
func splitReasoning(content string) (text, reasoning string) {
	if !strings.Contains(content, ">") && !strings.Contains(content, "THINK]") {
		return strings.TrimSpace(content), ""
	}
	var said, thought strings.Builder
	into, from := &said, 0
	for i, at := range reasoningTag.FindAllStringIndex(content, -1) {
		tag := content[at[0]:at[1]]
		closes := tag[1] == '/' || strings.Contains(tag, "final")
		if closes && i == 0 {
			into = &thought
		}
		into.WriteString(content[from:at[0]])
		if into, from = &thought, at[1]; closes {
			into = &said
		}
	}
	into.WriteString(content[from:])
	return strings.TrimSpace(said.String()), strings.TrimSpace(thought.String())
}
