package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/sys/unix"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// editor has one file open in the language server.
type editor struct {
	server    *exec.Cmd
	in        io.WriteCloser
	out       *bufio.Reader
	uri, text string
	version   int
}

// openInEditor starts a server on a copy of a file, and waits for its first diagnostics.
func (b *bench) openInEditor(c compdb.Command, text string) (_ *editor, err error) {
	dir, err := os.MkdirTemp(b.scratch, "editor")
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, filepath.Base(c.File))
	database, _ := json.Marshal([]map[string]any{{"directory": dir, "file": file, "arguments": slices.Concat([]string{"icpx", "-fsycl"}, arguments(c), []string{file})}})
	if err := errors.Join(os.WriteFile(file, []byte(text), 0o644), os.WriteFile(filepath.Join(dir, "compile_commands.json"), database, 0o644)); err != nil {
		return nil, err
	}
	e := &editor{server: b.check(b.subjects()[0], "one"), uri: (&url.URL{Scheme: "file", Path: file}).String(), text: text}
	e.server.Args[1], e.server.Stderr = "lsp", os.Stderr
	if e.in, err = e.server.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := e.server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := e.server.Start(); err != nil {
		return nil, err
	}
	e.out = bufio.NewReader(out)
	err = errors.Join(
		e.send(map[string]any{"id": 1, "method": "initialize", "params": map[string]any{"capabilities": struct{}{}}}),
		e.notify("initialized", struct{}{}),
		e.notify("textDocument/didOpen", map[string]any{"textDocument": map[string]any{"uri": e.uri, "languageId": "cpp", "version": 0, "text": text}}),
		e.awaitDiagnostics())
	if err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (e *editor) close() {
	_ = e.in.Close()
	_ = e.server.Wait() // It reports that there was no shutdown.
}

func (e *editor) send(message map[string]any) error {
	message["jsonrpc"] = "2.0"
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(e.in, message)
}

func (e *editor) notify(method string, params any) error {
	return e.send(map[string]any{"method": method, "params": params})
}

// edit adds a declaration that no earlier text had, and measures until its diagnostics.
func (e *editor) edit() (cost, error) {
	e.version++
	before, start := e.usage(), time.Now()
	err := errors.Join(e.notify("textDocument/didChange", map[string]any{
		"textDocument":   map[string]any{"uri": e.uri, "version": e.version},
		"contentChanges": []any{map[string]string{"text": fmt.Sprintf("%s\nint typed_%d;\n", e.text, e.version)}},
	}), e.awaitDiagnostics())
	elapsed, spent := time.Since(start), e.usage()
	spent.time, spent.cpu = elapsed, spent.cpu-before.cpu
	return spent, err
}

func (e *editor) awaitDiagnostics() error {
	for {
		var message struct {
			Params struct {
				URI         string
				Version     *int
				Diagnostics []struct{ Code, Message string }
			}
		}
		if err := (jsonrpc2.VSCodeObjectCodec{}).ReadObject(e.out, &message); err != nil {
			return fmt.Errorf("the language server stopped: %w", err)
		}
		if p := message.Params; p.URI == e.uri && p.Version != nil && *p.Version == e.version {
			for _, d := range p.Diagnostics {
				if d.Code == "" { // It is no finding of a rule.
					return errors.New(d.Message)
				}
			}
			return nil
		}
	}
}

// usage is the CPU time so far of the server and its workers, and their memory now.
func (e *editor) usage() (c cost) {
	pids := []string{strconv.Itoa(e.server.Process.Pid)}
	lists, _ := filepath.Glob("/proc/" + pids[0] + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		pids = append(pids, strings.Fields(string(children))...)
	}
	for i, pid := range pids {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		field := func(number int) int64 { // as proc_pid_stat(5) numbers them
			if number-3 >= len(fields) {
				return 0
			}
			value, _ := strconv.ParseInt(fields[number-3], 10, 64)
			return value
		}
		// That file counts in hundredths of a second, which will do for workers that have
		// ended. The process's own clock, whose ID is made as clock_getcpuclockid does, is exact.
		id, _ := strconv.Atoi(pid)
		var own unix.Timespec
		_ = unix.ClockGettime(int32(^id<<3|2), &own)
		c.cpu += time.Duration(own.Nano()) + time.Duration(field(16)+field(17))*10*time.Millisecond
		resident := field(24) * int64(os.Getpagesize())
		if c.peak = max(c.peak, resident); i == 0 {
			c.parent = resident
		}
	}
	return c
}

const editsWork = "edits in an editor"

// manyEdits prints the memory of a language server after some edits, and after ten times as many.
func (b *bench) manyEdits(count int) error {
	e, err := b.openInEditor(compdb.Command{File: "k.cpp"}, manyKernels(1)[0])
	if err != nil {
		return err
	}
	defer e.close()
	var total cost
	for n := 1; n <= count; n++ {
		spent, err := e.edit()
		if err != nil {
			return err
		}
		total = cost{total.time + spent.time, total.cpu + spent.cpu, spent.peak, spent.parent}
		if n == count/10 || n == count {
			b.grown(fmt.Sprint(n, " ", editsWork), total)
		}
	}
	return nil
}
