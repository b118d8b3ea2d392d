package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

// stuck is a build in which stuck.cpp includes a pipe, so its worker waits until it is ended.
func stuck(t *testing.T, others int) (dir, pipe string) {
	t.Helper()
	files := offenders(others)
	files["stuck.cpp"] = include + "int code;\n#include \"pipe.h\"\n"
	dir = build(t, files)
	pipe = filepath.Join(dir, "pipe.h")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	return dir, pipe
}

// stuckWorker waits for the child of cmd that has the pipe open.
func stuckWorker(t *testing.T, cmd *exec.Cmd, pipe string) (pid int) {
	t.Helper()
	held, err := os.OpenFile(pipe, os.O_RDWR, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = held.Close() })
	require.Eventually(t, func() bool {
		links, _ := filepath.Glob("/proc/[0-9]*/fd/*")
		for _, link := range links {
			if target, _ := os.Readlink(link); target == pipe {
				pid, _ = strconv.Atoi(strings.Split(link, "/")[2])
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
				if strings.Contains(string(status), fmt.Sprintf("PPid:\t%d\n", cmd.Process.Pid)) {
					return true
				}
			}
		}
		return false
	}, 3*time.Minute, 20*time.Millisecond)
	return pid
}

func TestADeadWorkerCostsOneFileAndLeavesTheTraceWhole(t *testing.T) {
	t.Parallel()
	for signal, cause := range map[syscall.Signal]string{syscall.SIGKILL: "was stopped (signal: killed)", syscall.SIGSEGV: "crashed: SIGSEGV"} {
		const others = 11
		dir, pipe := stuck(t, others)
		var stdout, stderr strings.Builder
		cmd := clitest.Command(t, dir, builtin, "-p", ".", "-j", "8", "--trace", "-1")
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		require.NoError(t, cmd.Start())
		require.NoError(t, syscall.Kill(stuckWorker(t, cmd, pipe), signal))

		assert.EqualError(t, cmd.Wait(), "exit status 2")
		assert.Equal(t, others, strings.Count(stdout.String(), "[undefined-sycl-type]"))
		assert.Contains(t, stdout.String(), "stuck.cpp: error: the worker that was reading it "+cause)
		assert.Len(t, checkScopes(t, stderr.String()), others+1)
		assert.Contains(t, stderr.String(), "stuck.cpp: [API] call parse done\n")
	}
}

func TestInterruptLeavesNoWorkerAndNoOutput(t *testing.T) {
	t.Parallel()
	dir, pipe := stuck(t, 1)
	clitest.WriteFiles(t, dir, map[string]string{"report.txt": "earlier"})
	cmd := clitest.Command(t, dir, builtin, "-p", ".", "-o", "report.txt")
	require.NoError(t, cmd.Start())
	worker := stuckWorker(t, cmd, pipe)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))

	assert.EqualError(t, cmd.Wait(), "exit status 130")
	assert.ErrorIs(t, syscall.Kill(worker, 0), syscall.ESRCH)
	report, _ := os.ReadFile(filepath.Join(dir, "report.txt"))
	assert.Equal(t, "earlier", string(report))
}

func TestLimitsOnOneFile(t *testing.T) {
	t.Parallel()
	dir, _ := stuck(t, 0)
	for limit, cause := range map[string]string{"--timeout=200ms": "timed out after 200ms", "--memory-limit=1MiB": "more than 1 MiB of memory"} {
		got := clitest.Run(t, dir, builtin, "--no-cache", limit, "stuck.cpp")
		assert.Equal(t, 2, got.Status)
		assert.Contains(t, got.Stdout, cause)
		assert.Contains(t, got.Stdout, strings.Split(limit, "=")[0])
	}
}

func TestOutputIsTheSameForAnyWorkersAndShards(t *testing.T) {
	t.Parallel()
	files := offenders(5)
	files["syclcheck.toml"] = "allow = [\"sycl::never\"]\n"
	files["plain.cpp"] = "int main() {}\n"
	dir := build(t, files)
	many := clitest.Run(t, dir, builtin, "-p", ".", "-j", "8", "--format", "json")
	require.Contains(t, many.Stdout, "unused-suppression")
	assert.Equal(t, many, clitest.Run(t, dir, builtin, "-p", ".", "-j", "1", "--format", "json"))

	for _, shard := range []string{"1", "2", "3"} {
		clitest.Run(t, dir, builtin, "-p", ".", "--shard", shard+"/3", "--format", "json", "-o", shard+".json")
	}
	assert.Equal(t, many, clitest.Run(t, dir, builtin, "merge", "--format", "json", "3.json", "1.json", "2.json"))
	partial := clitest.Run(t, dir, builtin, "merge", "1.json", "3.json")
	assert.Equal(t, 2, partial.Status)
	assert.Contains(t, partial.Stderr, "2/3")
}

func TestATerminalGetsColourAndProgress(t *testing.T) {
	t.Parallel()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer screen.Close()
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)

	dir := build(t, offenders(2))
	cmd := clitest.Command(t, dir, append([]string{"TERM=xterm", "NO_COLOR="}, builtin...), "-p", ".")
	cmd.Stdout, cmd.Stderr = terminal, terminal
	require.NoError(t, cmd.Start())
	require.NoError(t, terminal.Close())
	shown, _ := io.ReadAll(screen)
	assert.Error(t, cmd.Wait())
	assert.Contains(t, string(shown), "(0/2")
	assert.Contains(t, string(shown), "\x1b[1;31merror:")

	logged := clitest.Run(t, dir, builtin, "-p", ".")
	assert.NotContains(t, logged.Stdout+logged.Stderr, "\x1b")
}
