package scan

import "github.com/zeebo/xxh3"

// Vocabulary is a Bloom filter of the words in some texts: it may claim a word
// that they lack, but never misses one that they have.
type Vocabulary []byte

// vocabularySize has room for the hundred thousand words of a large library.
const vocabularySize = 1 << 18

// NewVocabulary is empty.
func NewVocabulary() Vocabulary { return make(Vocabulary, vocabularySize) }

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isWordRune(rune(c))
	}
	return table
}()

// Add takes in every word of a text, comments included.
func (v Vocabulary) Add(text []byte) {
	start := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && inWord[text[i]] {
			continue
		}
		if i > start {
			for _, bit := range bitsFor(xxh3.Hash(text[start:i])) {
				v[bit/8] |= 1 << (bit % 8)
			}
		}
		start = i + 1
	}
}

// Has is false only if no text had the word.
func (v Vocabulary) Has(word string) bool {
	for _, bit := range bitsFor(xxh3.HashString(word)) {
		if v[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

func bitsFor(hash uint64) [3]uint64 {
	const n = 8 * vocabularySize
	return [3]uint64{hash % n, hash >> 21 % n, hash >> 42 % n}
}
