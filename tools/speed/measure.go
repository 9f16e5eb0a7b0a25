//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"citetrap/internal/cache"
)

// measureWord starts this program as a small go-between. Linux counts a parent's
// peak memory toward its child's, and the parent holds all the inputs.
const measureWord = "measure"

// cost is what one command took.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64
}

func (c cost) String() string { return fmt.Sprintf("%s, %d MiB", spell(c.wall), c.peakBytes>>20) }

func spell(d time.Duration) string {
	switch {
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	default:
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
}

// measureChild runs a command, and prints its cost in place of its output.
func measureChild(args []string) int {
	cmd, started := exec.Command(args[0], args[1:]...), time.Now()
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Print(err)
		return 2
	}
	wall, peak := time.Since(started), int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is int32 on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	fmt.Println(int64(wall), int64(cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()), peak)
	return cmd.ProcessState.ExitCode()
}

// measure runs a command line among the inputs. A gate of verify or audit may fail; anything else must succeed.
func (in *inputs) measure(line string) cost {
	args := strings.Fields(line)
	for i := range args {
		args[i] = os.Expand(args[i], func(name string) string { return in.variables[name] })
	}
	var output, errors bytes.Buffer
	cmd := exec.Command(must(os.Executable()), append([]string{measureWord}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = in.dir, &output, &errors
	if err := cmd.Run(); err != nil && (cmd.ProcessState.ExitCode() != 1 || args[1] != "verify" && args[1] != "audit") {
		log.Panicf("%q: %v\n%s", args, err, &errors)
	}
	var c cost
	must(fmt.Fscan(&output, &c.wall, &c.cpu, &c.peakBytes))
	return c
}

// median returns the middle one of the tries, by time. None of them finds the output or the scores of an earlier one.
func (in *inputs) median(try func() cost) cost {
	costs := make([]cost, *repeats)
	for i := range costs {
		for _, name := range []string{"out", "out-questions.csv", "cold", "unjudged"} {
			check(os.RemoveAll(in.path(name)))
		}
		check(os.RemoveAll(scoresDir()))
		costs[i] = try()
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[len(costs)/2]
}

func scoresDir() string { return filepath.Join(cache.Dir(), "verdicts") }
