// Package worker parses and analyses files in child processes, so that a crash, a hang
// or a glut of memory costs one file.
package worker

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/signal"

	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy/check"
)

// Command is the argument that makes the program a worker.
const Command = "__worker"

// replyFD carries the replies, since libclang may write to the other streams.
const replyFD = 3

// request has either a Read or a Task.
type request struct {
	Read             *reader.Request
	Task             *check.Task
	CacheDir         string
	Discover, Stages bool
}

func (req request) do(r *reader.Reader, o reader.Observer) (any, error) {
	if req.Task != nil {
		return req.Task.Do(r, o)
	}
	return r.Read(*req.Read, o)
}

// reply is one event, or with Result or Error the last.
type reply struct {
	Discovery, Begin string
	End              bool
	// Result is a reader.Result or a check.Reading, as reader.Encode writes it.
	Result []byte
	Error  *reader.Error
}

// Serve answers the parent's requests until it has no more.
func Serve() error {
	signal.Ignore(os.Interrupt) // the parent decides what Ctrl-C means
	requests, replies := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.NewFile(replyFD, "replies"))
	readers := map[string]*reader.Reader{}
	for {
		var req request
		if err := requests.Decode(&req); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if readers[req.CacheDir] == nil {
			readers[req.CacheDir] = reader.New(req.CacheDir)
		}
		// If the parent is gone, sending the last reply will say so.
		var o reader.Observer
		if req.Discover {
			o.Discover = func(message string) { _ = replies.Encode(reply{Discovery: message}) }
		}
		if req.Stages {
			o.Stage = func(name string) func() {
				_ = replies.Encode(reply{Begin: name})
				return func() { _ = replies.Encode(reply{End: true}) }
			}
		}
		var last reply
		if result, err := req.do(readers[req.CacheDir], o); !errors.As(err, &last.Error) {
			last.Result = reader.Encode(result)
		}
		if err := replies.Encode(last); err != nil {
			return err
		}
	}
}
