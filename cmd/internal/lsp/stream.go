package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// stream carries JSON-RPC messages. The library's own stream ends the connection at
// the first message that it cannot read; this one answers with an error and goes on.
type stream struct {
	in      *bufio.Reader
	out     io.Writer
	writing sync.Mutex
	// length need not start its line, so that the stream recovers after stray bytes.
	length *regexp.Regexp
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: bufio.NewReader(in), out: out, length: regexp.MustCompile(`(?i)content-length:\s*(\d{1,10})\s*$`)}
}

func (s *stream) WriteObject(message any) error {
	var framed bytes.Buffer
	if err := (jsonrpc2.VSCodeObjectCodec{}).WriteObject(&framed, message); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(framed.Bytes())
	return err
}

func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readBody()
		if err != nil {
			return err
		}
		refusal := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the message is not a JSON-RPC request, notification or response"}
		if !json.Valid(body) {
			refusal = jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not valid JSON"}
		} else if bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) && json.Unmarshal(body, message) == nil {
			return nil
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": refusal}); err != nil {
			return err
		}
	}
}

func (s *stream) readBody() ([]byte, error) {
	length := int64(-1)
	for {
		line, err := s.in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		if m := s.length.FindStringSubmatch(line); m != nil {
			length, _ = strconv.ParseInt(m[1], 10, 64)
		} else if length >= 0 && strings.TrimSpace(line) == "" {
			var body bytes.Buffer
			_, err := io.CopyN(&body, s.in, length)
			return body.Bytes(), err
		}
	}
}

// Close leaves the streams open, since they are the process's own.
func (s *stream) Close() error { return nil }
