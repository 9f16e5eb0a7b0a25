//go:build unix

package main

func (b *bench) timeRoutes(_, _ *inputs) {}
