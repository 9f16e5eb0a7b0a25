package main

import (
	"crypto/rand"
	"os"

	"github.com/spf13/cobra"

	"citetrap/web"
)

// listenFlags are the flags of every command that serves.
type listenFlags struct{ address web.Address }

func addListenFlags(cmd *cobra.Command) *listenFlags {
	l := &listenFlags{}
	cmd.Flags().StringVar(&l.address.Host, "host", "127.0.0.1", "`ADDRESS` to listen on; any but loopback needs a token in "+web.TokenEnv)
	cmd.Flags().IntVar(&l.address.Port, "port", web.DefaultPort, "`PORT` to listen on; 0 takes a free one")
	return l
}

// listen takes another port when the default one is in use. The caller closes the listener.
// If a request can be paid for, the machine's other users must be kept out, so it makes up a token unless the user set one.
func (l *listenFlags) listen(cmd *cobra.Command, paid bool) (listener *web.Listener, madeToken string, err error) {
	l.address.OrAnyPort, l.address.Token = !cmd.Flags().Changed("port"), os.Getenv(web.TokenEnv)
	if paid && l.address.Token == "" && (l.address.Host == "" || web.IsLoopback(l.address.Host)) {
		madeToken = rand.Text()
		l.address.Token = madeToken
		notice(cmd, "A paid model is in use, so the address holds a token. Set "+web.TokenEnv+" to choose your own.")
	}
	listener, err = web.Listen(l.address)
	return listener, madeToken, err
}
