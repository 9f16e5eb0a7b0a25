package leaderboard

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/run"
)

// latexRules lets a table compile without booktabs, which it looks better with.
const latexRules = `\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}`

var latexSymbols = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`,
	`<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, `"`, `\texttt{"}`, "`", "{`}", `[`, `{[}`, `*`, `{*}`, `--`, `-{}-{}`, `/`, `/\allowbreak{}`, `–`, `--`)

var latexAccents = map[rune]string{0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x308: `"`, 0x30a: "r", 0x30c: "v", 0x327: "c"}

// latex escapes text. A letter that pdflatex has no font for is given by its number, since it would stop the compiler.
func latex(text string) string {
	var escaped strings.Builder
	for _, r := range latexSymbols.Replace(norm.NFC.String(terminal.Line(text))) {
		switch parts := []rune(norm.NFD.String(string(r))); {
		case r <= unicode.MaxASCII:
			escaped.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && latexAccents[parts[1]] != "":
			fmt.Fprintf(&escaped, `\%s{%c}`, latexAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&escaped, "{[%U]}", r)
		}
	}
	return escaped.String()
}

// printLaTeXTable takes escaped text. The column of names wraps, so that the table keeps to the page.
func printLaTeXTable(w io.Writer, caption string, table terminal.Table, names int, notes []string) {
	columns := slices.Repeat([]string{"r"}, len(table[0]))
	// A column of figures takes about a tenth of the page.
	columns[names] = fmt.Sprintf(`p{%.2f\linewidth}`, min(0.34, max(0.15, 0.99-0.1*float64(len(columns)-1))))
	fmt.Fprintf(w, "\\begin{table}[tbp]\n%s\n\\centering\n\\caption{%s}\n\\medskip\\footnotesize\\setlength{\\tabcolsep}{3.5pt}\n\\begin{tabular}{@{}%s@{}}\n\\toprule\n",
		latexRules, caption, strings.Join(columns, ""))
	for i, row := range table {
		row[names] = `\raggedright ` + row[names]
		fmt.Fprintln(w, strings.Join(row, " & "), `\tabularnewline`)
		if i == 0 {
			fmt.Fprintln(w, `\midrule`)
		}
	}
	fmt.Fprint(w, "\\bottomrule\n\\end{tabular}\n")
	if len(notes) > 0 {
		fmt.Fprintf(w, "\\par\\smallskip\\parbox{\\linewidth}{\\scriptsize %s}\n", strings.Join(notes, "\n"))
	}
	fmt.Fprint(w, "\\end{table}\n\n")
}

// PrintLaTeX writes a table for each group, to \input in a document.
func (b *Board) PrintLaTeX(w io.Writer) {
	for _, group := range b.Groups {
		others := group.columns(b.Metric)
		table := terminal.Table{{"Rank", "Run", latexHead(b.Metric.Name), latexHead("95% interval")}}
		for _, figure := range others {
			table[0] = append(table[0], latexHead(figure.Name))
		}
		var marks, notes []string
		for _, entry := range group.Entries {
			name := latex(entry.printName())
			if mark := strings.Join(entry.Marks, "; "); mark != "" {
				if !slices.Contains(marks, mark) {
					marks, notes = append(marks, mark), append(notes, fmt.Sprintf(`\textsuperscript{%d}%s.`, len(marks)+1, latex(mark)))
				}
				name += fmt.Sprintf(`\,\textsuperscript{%d}`, slices.Index(marks, mark)+1)
			}
			own := entry.Figures[b.Metric.Name]
			row := []string{strings.ReplaceAll(entry.Place(), "-", "--"), name, latex(b.Metric.bare(own)), latex(b.Metric.bareRange(own))}
			for _, figure := range others {
				row = append(row, latex(figure.bare(entry.Figures[figure.Name])))
			}
			table.Add(row...)
		}
		for _, note := range group.printNotes(b.Metric) {
			notes = append(notes, latex(note))
		}
		printLaTeXTable(w, latex(fmt.Sprintf("Citation faithfulness on %s. Values are percentages.", group.Title())), table, 1, notes)
	}
}

// PrintSweepsLaTeX writes a table for each sweep, with each interval under its value.
func PrintSweepsLaTeX(w io.Writer, sweeps []*Sweep) {
	for _, s := range sweeps {
		table := terminal.Table{{latex(capital(Words(s.Setting)))}}
		for _, value := range s.Values {
			table[0] = append(table[0], latex(value))
		}
		for _, line := range s.Lines {
			row := []string{latex(line.Name)}
			for _, value := range s.Values {
				e := line.estimate(value, s.Metric)
				row = append(row, fmt.Sprintf(`\begin{tabular}[t]{@{}r@{}}%s\\\scriptsize %s\end{tabular}`, latex(s.Metric.bare(e)), latex(s.Metric.bareRange(e))))
			}
			table.Add(row...)
		}
		printLaTeXTable(w, latex(fmt.Sprintf("%s in percent, with its 95%% interval, by %s on %s.", capital(Words(s.Metric.Name)), Words(s.Setting), s.Title)), table, 0, nil)
	}
}

// latexHead stacks the words of a column's name, to keep it narrow.
func latexHead(name string) string {
	stack := strings.NewReplacer(
		" ", `\\`, "Fabrication rate", `Fabri-\\cation`, "Faithfulness", `Faithful-\\ness`, "Ideal in every trial", `Always\\ideal`)
	return `\begin{tabular}[b]{@{}r@{}}` + stack.Replace(latex(capital(Words(name)))) + `\end{tabular}`
}

func capital(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// printName is the model, unless the user named the run.
func (e *Entry) printName() string {
	if e.Name != run.FolderName(e.Model, e.Method.Settings.Corpus.Name) {
		return e.Name
	}
	return e.Model
}

// printNotes are what a reader needs who has only the table or the figure.
func (g *Group) printNotes(metric Figure) []string {
	notes := []string{fmt.Sprintf("Ranked by %s: %s. A rank such as 2–4 spans the runs that a paired test cannot tell from this one (5%% level, Holm's correction).", Words(metric.Name), metric.Meaning)}
	note := func(text string, applies func(*Entry) bool) {
		if slices.ContainsFunc(g.Entries, applies) {
			notes = append(notes, text)
		}
	}
	note("A run that is unfinished, or has over 1% errors, has no rank.", func(e *Entry) bool { return !e.Rankable() })
	note("Errors count as misses, and lower a value.", func(e *Entry) bool { return e.WithoutErrors != nil })
	note("Trials are averaged by question.", func(e *Entry) bool { return e.Trials > 0 })
	note(BaselineNote, func(e *Entry) bool { return e.Baseline })
	note("Doubtful claims have the benefit of the doubt; intervals cover either outcome.", func(e *Entry) bool { return e.Doubted() })
	note("The text judge compares words, not meaning.", func(e *Entry) bool { return e.Method.Judge.Kind == judge.Text })
	return notes
}
