// Mockserver serves the mock model on a free local port and prints its base URL.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"citetrap/llm/mock"
)

func main() {
	var server mock.Server
	server.Flags(flag.CommandLine)
	replies := flag.String("replay", "", "serve the replies in this folder's JSONL files; GET /v1/pending lists the requests that have none")
	flag.Parse()

	routes := http.NewServeMux()
	routes.Handle("/", &server)
	if *replies != "" {
		replay, err := mock.OpenReplay(*replies)
		if err != nil {
			log.Fatal(err)
		}
		server.Reply = replay.Reply
		routes.HandleFunc("GET /v1/pending", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, replay.Pending()) })
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/v1\n", listener.Addr())
	log.Fatal(http.Serve(listener, routes))
}
