package inventory

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// String is a table of the classes, and then their totals.
func (v *Inventory) String() string {
	rows, counts := []string{"SORT\tCLASS"}, map[string]int{}
	for _, c := range slices.SortedStableFunc(slices.Values(v.Classes), func(a, b Class) int { return bySort(a.Sort, b.Sort) }) {
		rows = append(rows, c.Sort+"\t"+c.Name)
		counts[c.Sort]++
	}
	return table(rows) + fmt.Sprintf("Classes in the %s headers: %s.\n", v.Headers, totals(counts, sorts...))
}

// String is a table of the changes, and then their totals.
func (c *Comparison) String() string {
	rows, counts := []string{"SORT\tCHANGE\tCLASS"}, map[string]int{}
	for _, change := range c.Changes {
		rows = append(rows, change.Sort+"\t"+change.Change+"\t"+change.Name+strings.TrimSuffix(": "+change.Detail, ": "))
		counts[change.Change]++
	}
	return table(rows) + fmt.Sprintf("From %s to %s: %s. Dialect types among them: %d.\n",
		c.Against, c.Headers, totals(counts, "added", "removed", "changed"), c.DialectChanges())
}

// table is empty if there is only a heading.
func table(rows []string) string {
	if len(rows) == 1 {
		return ""
	}
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a Builder cannot fail
	return b.String() + "\n"
}

func totals(counts map[string]int, keys ...string) string {
	var parts []string
	for _, key := range keys {
		parts = append(parts, fmt.Sprint(counts[key], " ", key))
	}
	return strings.Join(parts, ", ")
}
