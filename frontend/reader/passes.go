package reader

import (
	"cmp"
	"errors"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// Passes is what was read of all the compiler's passes over one file.
type Passes struct {
	// Devices has the facts of the device passes, once for those that cannot differ.
	Devices []Facts
	// Host has those of the host's pass, if that had to be parsed.
	Host Facts
	// HostIn gives, for each of Devices, the one whose host code is what the host compiles,
	// or -1 for Host.
	HostIn []int
	// UsesSYCL and Files are as in a Result, for all the passes together.
	UsesSYCL bool
	Files    []string
}

// Facts is a unit with its identity.
type Facts struct {
	Unit *frontend.Unit
	// ID changes with anything that the unit depends on, apart from Unit.Pass. It is
	// empty if the unit is not in the cache.
	ID string
}

// HostOf gives the facts that have the host's code, to go with one of Devices.
func (p *Passes) HostOf(device int) Facts {
	if i := p.HostIn[device]; i >= 0 {
		return p.Devices[i]
	}
	return p.Host
}

// Units lists each unit once, the host's last.
func (p *Passes) Units() (units []*frontend.Unit) {
	for _, facts := range append(slices.Clip(p.Devices), p.Host) {
		if facts.Unit != nil {
			units = append(units, facts.Unit)
		}
	}
	return units
}

// DropBodies makes the facts what a request with OmitBodies gives.
func (p *Passes) DropBodies() {
	for _, unit := range p.Units() {
		takeBodies(unit)
	}
}

// LookupPasses is Lookup for a request's Command and its OtherPasses. It gives nil unless
// the cache has them all.
func (r *Reader) LookupPasses(req Request, o Observer) (*Passes, error) {
	passes, err := (&passReader{Reader: r, req: req, o: o}).readAll()
	if errors.Is(err, errNotCached) {
		return nil, nil
	}
	return passes, err
}

// ReadPasses reads a request's Command and its OtherPasses. It parses a pass only if the cache
// lacks it, and the file could tell it from those before it. Any error is an *Error.
func (r *Reader) ReadPasses(req Request, o Observer) (*Passes, error) {
	omit := req.OmitBodies
	req.OmitBodies = false // Unit.Host shows which functions the host runs.
	passes, err := (&passReader{Reader: r, req: req, o: o, mayParse: true}).readAll()
	if err != nil {
		return nil, err
	}
	var parsed []string
	for _, unit := range passes.Units()[1:] {
		parsed = append(parsed, unit.Pass.Names[0])
	}
	if earlier, isKnown := r.parsedApart(req); !isKnown || !slices.Equal(parsed, earlier) {
		r.Remember(parsedApartKey(req), parsed)
	}
	if omit {
		passes.DropBodies()
	}
	return passes, nil
}

// LikelyPasses lists those of a request's OtherPasses that ReadPasses will most likely parse, so that other
// processes may do so meanwhile. They are those for NVIDIA and AMD, and those that it parsed last time.
// The first time, the host's is one if the file may ask whether it is read for a device.
func (r *Reader) LikelyPasses(req Request) []compdb.Command {
	if r.store == nil {
		return nil
	}
	parsed, isKnown := r.parsedApart(req)
	if cmd := req.Command; !isKnown && r.viewOf(req.Snapshot).tree.MayAskForDevice(cmd.File, cmd.ForcedIncludes, searchPath(cmd)) {
		parsed = []string{frontend.HostPass}
	}
	return slices.DeleteFunc(slices.Clone(req.OtherPasses), func(cmd compdb.Command) bool {
		return cmd.Pass.Backend != compdb.NVPTX && cmd.Pass.Backend != compdb.AMDGCN && !slices.Contains(parsed, cmd.Pass.Name)
	})
}

func (r *Reader) parsedApart(req Request) (passes []string, isKnown bool) {
	isKnown = r.Recall(parsedApartKey(req), &passes)
	return passes, isKnown
}

func parsedApartKey(req Request) []string {
	return []string{"passes parsed apart", req.Command.File, req.Command.Output}
}

var errNotCached = errors.New("the cache lacks a pass")

// passReader is the state of one call of LookupPasses or ReadPasses.
type passReader struct {
	*Reader
	req      Request
	o        Observer
	mayParse bool

	passes Passes
	// read follows passes.Devices.
	read []*Result
}

func (r *passReader) readAll() (*Passes, error) {
	var host *compdb.Command
	for _, cmd := range append([]compdb.Command{r.req.Command}, r.req.OtherPasses...) {
		if cmd.Pass.Backend == compdb.Host {
			host = &cmd
		} else if err := r.addDevice(cmd); err != nil {
			return nil, err
		}
	}
	p := &r.passes
	for i, facts := range p.Devices {
		p.HostIn = append(p.HostIn, i)
		for _, other := range p.Devices {
			if other.Unit != facts.Unit {
				facts.Unit.Pass.Others = append(facts.Unit.Pass.Others, other.Unit.Pass.Names...)
			}
		}
	}
	if host != nil {
		if err := r.addHost(*host); err != nil {
			return nil, err
		}
	}
	slices.Sort(p.Files)
	p.Files = slices.Compact(p.Files)
	return p, nil
}

func (r *passReader) addDevice(cmd compdb.Command) error {
	for _, known := range r.read {
		same, err := r.standsFor(known, cmd)
		if err != nil {
			return err
		}
		if same {
			known.Unit.Pass.Names = append(known.Unit.Pass.Names, cmd.Pass.Name)
			return nil
		}
	}
	result, err := r.obtain(cmd)
	if err == nil {
		r.read, r.passes.Devices = append(r.read, result), append(r.passes.Devices, Facts{result.Unit, result.id})
	}
	return err
}

// addHost parses the host's pass, unless a device's has the same host code.
func (r *passReader) addHost(cmd compdb.Command) error {
	p, standIns := &r.passes, []int(nil)
	for i, known := range r.read {
		same, err := r.standsFor(known, cmd)
		if err != nil {
			return err
		}
		if same {
			standIns = append(standIns, i)
		}
	}
	if len(standIns) == 0 {
		result, err := r.obtain(cmd)
		if err != nil {
			return err
		}
		if result.UsesSYCL && !slices.ContainsFunc(r.read, func(device *Result) bool { return device.UsesSYCL }) {
			first := p.Devices[0].Unit
			first.Caveats = append(first.Caveats, "it includes SYCL only in the host's pass, so none of its kernels is compiled for a device, or checked")
		}
		p.Host, standIns = Facts{result.Unit, result.id}, []int{-1}
	}
	for i := range p.HostIn {
		if !slices.Contains(standIns, i) {
			p.HostIn[i] = standIns[0]
		}
	}
	return nil
}

// obtain gives the facts of one pass.
func (r *passReader) obtain(cmd compdb.Command) (*Result, error) {
	req, lookupObserver := r.req, r.o
	if req.Command = cmd; r.mayParse {
		lookupObserver = Observer{} // LookupPasses has told it.
	}
	isFirst := len(r.read) == 0
	if !isFirst {
		r.o.discover("pass: " + cmd.Pass.Name + " may differ, and is read too")
	}
	result, err := r.Lookup(req, lookupObserver)
	if result == nil && err == nil && r.mayParse {
		result, err = r.Read(req, r.o)
	}
	if failure, ok := errors.AsType[*Error](err); ok && (!isFirst || len(cmd.Devices) > 1) {
		failure.inPass(cmd.Pass.Name, r.passes.UsesSYCL)
	}
	if result == nil {
		return nil, cmp.Or(err, errNotCached)
	}
	result.Unit.Pass = cmd.Facts()
	r.passes.UsesSYCL, r.passes.Files = r.passes.UsesSYCL || result.UsesSYCL, append(r.passes.Files, result.Files...)
	return result, nil
}
