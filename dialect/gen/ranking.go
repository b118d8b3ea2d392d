package gen

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// usage says how much code needs a missing type or op.
type usage struct {
	kernels int
	files   map[string]bool
	first   frontend.Place
}

func (u *usage) add(file string, place frontend.Place) {
	if u.files == nil {
		u.files, u.first = map[string]bool{}, place
	}
	if u.files[file] = true; comparePlaces(place, u.first) < 0 {
		u.first = place
	}
}

// compare puts what is needed more first.
func (u *usage) compare(other *usage) int {
	return cmp.Or(cmp.Compare(other.kernels, u.kernels), cmp.Compare(len(other.files), len(u.files)))
}

func (u *usage) cells() []string {
	first := u.first
	first.File = displayPath(first.File)
	return []string{strconv.Itoa(u.kernels), strconv.Itoa(len(u.files)), first.String()}
}

// writeRanking writes a table, or ifEmpty in its place, and then a conclusion.
func writeRanking(w io.Writer, header string, rows [][]string, ifEmpty, conclusion string) error {
	var p page
	if len(rows) == 0 {
		p.linef("%s", ifEmpty)
	} else {
		table := columns(&p)
		fmt.Fprintln(table, header)
		for _, row := range rows {
			fmt.Fprintln(table, strings.Join(each(row, oneLine), "\t"))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		p.linef("")
	}
	p.linef("%s", conclusion)
	_, err := p.WriteTo(w)
	return err
}

func coverage(start string, kernels, blocked int) string {
	if kernels == 0 {
		return "The code has no kernels."
	}
	covered, noun := kernels-blocked, "kernels"
	if kernels == 1 {
		noun = "kernel"
	}
	tenths := 1000 * covered / kernels // rounded down, so that 100% means all
	return fmt.Sprintf("%s %d of %d %s (%d.%d%%).", start, covered, kernels, noun, tenths/10, tenths%10)
}

func displayPath(path string) string {
	if folder, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}
