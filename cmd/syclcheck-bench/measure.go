package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

// cost is what a command took. Memory is in bytes.
type cost struct {
	time, cpu time.Duration
	// peak is that of its largest process, and parent that of the first alone.
	peak, parent int64
}

// measure runs a command, which may find errors but must not fail. Watching
// the parent's memory takes a little time, so it is on request.
func measure(cmd *exec.Cmd, watchParent bool) (cost, error) {
	var c cost
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return c, err
	}
	finished := make(chan struct{})
	var watcher sync.WaitGroup
	if watchParent {
		watcher.Go(func() { c.parent = watch(cmd.Process.Pid, finished) })
	}
	err := cmd.Wait()
	elapsed := time.Since(start)
	close(finished)
	watcher.Wait()
	if foundErrors := cmd.Args[1] == "check" && cmd.ProcessState.ExitCode() == 1; err != nil && !foundErrors {
		return c, fmt.Errorf("%s: %w\n%.2000s", cmd, err, &output)
	}
	c.time, c.cpu = elapsed, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		c.peak = usage.Maxrss << 10
	}
	return c, nil
}

// watch polls the kernel's own high-water mark.
func watch(pid int, finished <-chan struct{}) (peak int64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if _, rest, ok := bytes.Cut(status, []byte("VmHWM:")); ok {
			_, _ = fmt.Sscan(string(rest), &peak)
		}
		select {
		case <-finished:
			return peak << 10
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// measureAll runs commands, some at once, and gives the time of all.
func measureAll(cmds []*exec.Cmd, jobs int) (cost, error) {
	start := time.Now()
	costs, errs := make([]cost, len(cmds)), make([]error, len(cmds))
	slots := make(chan struct{}, jobs)
	var all sync.WaitGroup
	for i, cmd := range cmds {
		slots <- struct{}{}
		all.Go(func() {
			costs[i], errs[i] = measure(cmd, false)
			<-slots
		})
	}
	all.Wait()
	total := median(costs)
	total.time, total.cpu = time.Since(start), 0
	for _, c := range costs {
		total.cpu += c.cpu
	}
	return total, errors.Join(errs...)
}

// median has the middle times, and the highest memory.
func median(costs []cost) cost {
	var all cost
	var times, cpu []time.Duration
	for _, c := range costs {
		times, cpu = append(times, c.time), append(cpu, c.cpu)
		all.peak, all.parent = max(all.peak, c.peak), max(all.parent, c.parent)
	}
	slices.Sort(times)
	if slices.Sort(cpu); len(times) > 0 {
		all.time, all.cpu = times[len(times)/2], cpu[len(cpu)/2]
	}
	return all
}

func megabytes(size int64) string { return fmt.Sprintf("%.0f MB", float64(size)/1e6) }
