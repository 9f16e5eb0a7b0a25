package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"citetrap/llm"
)

// configFile is the value of --config. It is read once, since it may be a pipe.
type configFile struct {
	pflag.Value
	load func() (*llm.Config, error)
}

// configFlag returns what reads the configuration.
func configFlag(cmd *cobra.Command) func() (*llm.Config, error) {
	path := cmd.Flags().String("config", "", "`FILE` of providers, aliases, prices and flags (default citetrap.yaml, without its flags)")
	flag, load := cmd.Flags().Lookup("config"), sync.OnceValues(func() (*llm.Config, error) { return llm.LoadConfig(*path) })
	flag.Value = configFile{flag.Value, load}
	return load
}

// applyConfigFlags sets the flags that the configuration holds for a command, unless the command line has them.
// Only a file that the user names counts, since a downloaded folder must not start a program or send a key unasked.
func applyConfigFlags(cmd *cobra.Command) error {
	flag := cmd.Flags().Lookup("config")
	if flag == nil {
		return nil
	}
	path := flag.Value.String()
	config, err := flag.Value.(configFile).load()
	if path == "" {
		if err == nil && config.Commands[strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")] != nil {
			notice(cmd, fmt.Sprintf("The flags in %s are not used; they count only with --config %[1]s.", llm.ConfigFile))
		}
		return nil
	}
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(config.Commands)) {
		named, rest, err := cmd.Root().Find(strings.Fields(name))
		if err != nil || len(rest) > 0 || named.Flags().Lookup("config") == nil {
			return fmt.Errorf("%s: commands.%s: no command of that name takes --config", path, name)
		}
		for _, key := range slices.Sorted(maps.Keys(config.Commands[name])) {
			node := config.Commands[name][key]
			if err := applyConfigFlag(named, key, &node, named == cmd); err != nil {
				return fmt.Errorf("%s: line %d: commands.%s.%s: %w", path, node.Line, name, key, err)
			}
		}
	}
	return nil
}

// applyConfigFlag only checks the name and shape of a flag whose command is not running.
func applyConfigFlag(cmd *cobra.Command, key string, node *yaml.Node, running bool) error {
	flag := cmd.Flags().Lookup(strings.ReplaceAll(strings.TrimPrefix(key, "--"), "_", "-"))
	if flag == nil || flag.Name == "config" || flag.Name == "help" {
		return fmt.Errorf("no such flag can be set here; see '%s --help'", cmd.CommandPath())
	}
	values := make([]string, 1)
	if node.Decode(&values[0]) != nil && node.Decode(&values) != nil || len(values) == 0 || slices.Contains(values, "") {
		return errors.New("expected a value, or a list of values")
	}
	_, repeatable := flag.Value.(pflag.SliceValue)
	switch {
	case flag.Value.Type() == "func":
		values = []string{strings.Join(values, ",")} // as in price: [3, 15]
	case len(values) > 1 && !repeatable:
		return errors.New("expected one value")
	}
	if !running || flag.Changed {
		return nil
	}
	for _, value := range values {
		if err := cmd.Flags().Set(flag.Name, value); err != nil {
			return err
		}
	}
	return nil
}
