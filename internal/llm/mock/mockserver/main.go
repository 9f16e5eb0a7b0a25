// Mockserver serves the mock model on a free local port and prints its base URL.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strings"

	"citetrap/internal/llm/mock"
)

func main() {
	var server mock.Server
	port := flag.Int("port", 0, "port; 0 takes a free one")
	flag.DurationVar(&server.Delay, "delay", 0, "wait before each reply")
	flag.Float64Var(&server.FaultRate, "faults", 0, "share of faulty replies, from 0 to 1")
	flag.Uint64Var(&server.Seed, "seed", 1, "seed of the faults")
	flag.BoolVar(&server.Hangs, "hangs", false, "let some faults never answer")
	flag.BoolVar(&server.NoTools, "no-tools", false, "refuse requests that have tools")
	keyEnv := flag.String("key-env", "", "variable that holds the only key accepted")
	flag.Func("models", "the only models served, separated by commas", func(names string) error {
		server.Models = strings.Split(names, ",")
		return nil
	})
	flag.Parse()
	server.Key = os.Getenv(*keyEnv)

	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/v1\n", listener.Addr())
	log.Fatal(http.Serve(listener, &server))
}
