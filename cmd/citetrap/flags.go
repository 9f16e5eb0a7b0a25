package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/internal/records"
	"citetrap/internal/spend"
)

// arguments accepts from least to most arguments, or any number from least on when most is negative.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		default:
			return nil
		}
	}
}

// onlySubcommands refuses an argument to a group of commands, and names those that it holds.
func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var choices []string
	for _, sub := range cmd.Commands() {
		choices = append(choices, "'"+sub.CommandPath()+"'")
	}
	return fmt.Errorf("unknown command %q; use %s", args[0], strings.Join(choices, " or "))
}

// commandGroup is a command that only holds others.
func commandGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: onlySubcommands, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// output prints a command's result for a person or, with --json, for a program.
type output struct {
	cmd    *cobra.Command
	asJSON *bool
}

func jsonFlag(cmd *cobra.Command) output {
	return output{cmd, cmd.Flags().Bool("json", false, "print JSON")}
}

func (o output) print(result any, asText func(io.Writer)) error {
	if *o.asJSON {
		return records.Print(o.cmd.OutOrStdout(), result)
	}
	asText(o.cmd.OutOrStdout())
	return nil
}

// parsed is the value of a flag that a function reads. It keeps what was typed, for the command that a run records.
type parsed[T any] struct {
	into  *T
	parse func(string) (T, error)
	typed string
}

func (p *parsed[T]) String() string { return p.typed }
func (p *parsed[T]) Type() string   { return "func" }

func (p *parsed[T]) Set(typed string) (err error) {
	p.typed = typed
	*p.into, err = p.parse(typed)
	return err
}

func choiceFlag[T ~string](cmd *cobra.Command, into *T, choices []T, name, usage string) {
	cmd.Flags().Var(&parsed[T]{into, func(typed string) (T, error) { return oneOf(choices, typed) }, string(*into)}, name, usage)
}

func oneOf[T ~string](choices []T, typed string) (T, error) {
	if choice := T(strings.ToLower(typed)); slices.Contains(choices, choice) {
		return choice, nil
	}
	return "", fmt.Errorf("it is one of %s", listOf(choices))
}

func listOf[T ~string](choices []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", ", ")
}

func priceFlag(cmd *cobra.Command, price **spend.Price, name, usage string) {
	cmd.Flags().Var(&parsed[*spend.Price]{into: price, parse: func(typed string) (*spend.Price, error) {
		if typed == "" {
			return nil, nil // as from a variable that is not set
		}
		return spend.ParsePrice(typed)
	}}, name, usage)
}

// refuseFlags returns an error for the first of the flags that the user gave. why follows its name.
func refuseFlags(cmd *cobra.Command, names []string, why string) error {
	if at := slices.IndexFunc(names, cmd.Flags().Changed); at >= 0 {
		return fmt.Errorf("--%s %s", names[at], why)
	}
	return nil
}

// beforeRun adds a step that reads or checks flags before the command begins, so that a slip in them costs nothing.
func beforeRun(cmd *cobra.Command, step func() error) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if earlier == nil {
			return step()
		}
		return cmp.Or(earlier(cmd, args), step())
	}
}
