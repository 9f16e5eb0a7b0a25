package mock

import (
	"flag"
	"strings"
)

// Flags lets a command line set the server's fields.
func (s *Server) Flags(flags *flag.FlagSet) {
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
