package trace

import (
	"fmt"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Rules gives the hooks that observe the rules as they are applied to a unit.
// Call it before Ops.
func (f *File) Rules(u *frontend.Unit) (o rule.Options) {
	if f == nil {
		return o
	}
	f.focus = f.tracer.focusOn(u)
	o.Stage = f.Stages()
	if f.traces(TagType) {
		o.SortType = func(t *frontend.Type, class dialect.Class, why string) {
			if f.focus == nil || f.focus.types[t] {
				f.line(TagType, fmt.Sprintf("%s is %s: %s", t.Spelling, class, why))
			}
		}
	}
	return o
}

// Program gives the hooks that observe the rules that span files.
func (t *Tracer) Program() (o rule.Options) { return o }
