package compdb

import (
	"fmt"
	"strings"
	"sync"
)

// quoting is a way to write a list of arguments as one text.
type quoting int

const (
	// shellQuoting is POSIX sh without expansions: a backslash is plain text
	// inside single quotes, and inside double quotes before most characters.
	shellQuoting quoting = iota
	// gnuQuoting is that of response files: a backslash always escapes.
	gnuQuoting
)

const blanks = " \t\r\n\v\f"

// splitWords splits text into arguments.
func splitWords(text string, style quoting) ([]string, error) {
	var words []string
	for {
		text = strings.TrimLeft(text, blanks)
		if text == "" {
			return words, nil
		}
		if n := continuationLength(text); n > 0 {
			text = text[n:]
			continue
		}
		word, rest, err := cutWord(text, style)
		if err != nil {
			return nil, err
		}
		// Only a word's last semicolon ends a command: generators leave -DLIST=a;b unquoted.
		if written := text[:len(text)-len(rest)]; style == shellQuoting && len(written) > 1 &&
			strings.HasSuffix(written, ";") && !strings.HasSuffix(written, `\;`) {
			words, word = append(words, word[:len(word)-1]), ";"
		}
		words, text = append(words, word), rest
	}
}

func cutWord(text string, style quoting) (word, rest string, err error) {
	plain := strings.IndexAny(text, blanks+`\'"`)
	if plain < 0 {
		return text, "", nil
	}
	if isBlank(text[plain]) {
		return text[:plain], text[plain:], nil
	}

	var unquoted []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && style.escapes(quote, text[i+1]):
			if n := continuationLength(text[i:]); n > 0 && style == shellQuoting {
				i += n - 1
				continue
			}
			i++
			unquoted = append(unquoted, text[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && isBlank(c):
			return string(unquoted), text[i:], nil
		default:
			unquoted = append(unquoted, c)
		}
	}
	if quote != 0 {
		return "", "", fmt.Errorf("a %c quote is never closed in: %.60s", quote, text)
	}
	return string(unquoted), "", nil
}

// escapes reports whether a backslash inside quote (0 for none) escapes next.
func (q quoting) escapes(quote, next byte) bool {
	return q == gnuQuoting || quote == 0 || quote == '"' && strings.IndexByte("\"\\$`\n", next) >= 0
}

// continuationLength is the length of the escaped line end that text begins with, or 0.
func continuationLength(text string) int {
	for _, end := range [...]string{"\\\n", "\\\r\n"} {
		if strings.HasPrefix(text, end) {
			return len(end)
		}
	}
	return 0
}

func isBlank(c byte) bool { return strings.IndexByte(blanks, c) >= 0 }

// wordSet is a table of words, indexed on first use to keep start-up free.
type wordSet struct {
	list  string
	once  sync.Once
	index map[string]bool
}

func (s *wordSet) words() []string { return strings.Fields(s.list) }

func (s *wordSet) has(word string) bool {
	s.once.Do(func() {
		s.index = map[string]bool{}
		for _, w := range s.words() {
			s.index[w] = true
		}
	})
	return s.index[word]
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
