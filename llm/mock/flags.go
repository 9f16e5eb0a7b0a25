package mock

import (
	"flag"
	"strings"
)

// Flags lets a command line set the server's fields.
func (s *Server) Flags(flags *flag.FlagSet) {
	flags.DurationVar(&s.Delay, "delay", 0, "wait before each reply")
	flags.Float64Var(&s.FaultRate, "faults", 0, "share of faulty replies, from 0 to 1")
	flags.Uint64Var(&s.Seed, "seed", 1, "seed of the faults")
	flags.BoolVar(&s.NoTools, "no-tools", false, "refuse requests that have tools")
	flags.BoolVar(&s.Strict, "strict", false, "refuse what the makers' endpoints refuse")
	flags.StringVar(&s.Key, "key", "", "the only key accepted")
	flags.Func("models", "the only models served, separated by commas", func(names string) error {
		s.Models = strings.Split(names, ",")
		return nil
	})
	flags.Func("say", "the text of every reply", func(text string) error {
		s.Reply = Say(text)
		return nil
	})
}
