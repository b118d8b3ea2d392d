package reader

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

func (j builder) Build(order pch.Order) (*pch.Layer, error) {
	key := order.Key
	defer j.Begin("precompile")()
	unlock, err := j.store.Lock(cache.Headers, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if p, err := pch.Load(j.store, j.checker, key); err == nil { // Another process was making it.
		return p, nil
	}
	// Clang aborts if the disk fills up under it.
	const room = 256 << 20
	if !j.store.HasRoom(room) {
		return nil, errors.New("the cache's disk is too full")
	}
	j.discover("precompiled header: building")
	for _, outdated := range j.store.Attached(cache.Headers, key, "pch") {
		_ = os.Remove(outdated)
	}
	if order.ModuleOf != nil {
		return j.buildModule(order)
	}
	var b *layerBuild
	for asked := pushed(order.Below); b == nil || errors.Is(err, errUnasked); asked = b.pragmas.Pushed {
		b = &layerBuild{job: j.job, Order: order, started: time.Now(), p: order.Below.Extend(), asked: asked}
		b.p.Path, b.pragmas.Pushed = cache.Unique(j.store.Path(cache.Headers, key), "pch"), slices.Clone(asked)
		err = b.run()
	}
	if err != nil {
		_ = os.Remove(b.p.Path)
		return nil, err
	}
	j.store.Grew(b.p.Stamp.Size)
	if b.p.States, err = j.checker.CheckAllShared(b.p.Inputs); err != nil {
		return nil, err
	}
	return b.p, j.store.Save(cache.Headers, key, b.p)
}

// layerBuild is the making of the layer p that an order asks for.
type layerBuild struct {
	*job
	pch.Order
	p       *pch.Layer
	started time.Time
	// asked are the macros whose stacks the text ends by asking about.
	asked   []string
	pragmas scan.Pragmas
}

// errUnasked means that the layer must be parsed again, to ask about more macros.
var errUnasked = errors.New("a macro may have been left pushed")

func (b *layerBuild) run() (err error) {
	p := b.p
	if p.Search, err = b.searchPathAfter(b.Below); err != nil {
		return err
	}
	in := b.layerInput()
	done := b.Begin("parse header")
	tu, err := libclang.Parse(in)
	done()
	if err != nil {
		return err
	}
	defer tu.Close()
	read := b.filesRead(tu, b.Below)
	p.Included, p.Names, p.Sources[in.File] = read.Included, p.Names+includeNames(read, p.Search), in.Overlay[in.File]
	later := map[string]bool{}
	for _, header := range b.Cut.Inside() {
		later[header.File.Path] = true
	}
	for path := range read.blanked {
		if read.times[path] > 0 {
			p.Sources[path] = in.Overlay[path]
		}
	}
	// Only the files are read now. Their lookups are tried while clang works.
	recorder, texts := b.newRecorder(b.Below, p.Search, b.started), map[string][]byte{}
	var heeded map[string][]byte
	if b.Outlines {
		heeded = module.Heeded(tu)
		p.Outline = module.OutlineOf(tu, heeded)
	}
	for _, path := range read.paths() {
		if texts[path] = recorder.Read(path, func() []byte { return read.text(tu, path) }); heeded[path] != nil {
			texts[path] = heeded[path]
		}
		b.pragmas.Add(texts[path])
	}
	b.pragmas.Add([]byte(b.Text + strings.Join(b.Command.Args, "\n")))
	recorded := make(chan error)
	go func() { recorded <- b.record(recorder, in, texts) }()
	if refusal := b.refusal(tu, read, later); refusal != nil {
		p.Refusal = refusal.Error()
	} else if p.Pushed = b.pragmas.Pushed; len(p.Pushed) > len(b.asked) {
		err = errUnasked
	} else {
		err = b.finish(tu)
	}
	defer b.Begin("record inputs")()
	unrecorded := <-recorded
	if errors.Is(unrecorded, cache.ErrUnsure) {
		_ = os.Remove(p.Path)
		p.Refusal, p.Stamp = unrecorded.Error(), cache.Stamp{}
		return nil
	}
	return cmp.Or(unrecorded, err)
}

// refusal says why code that followed the layer would not be read as it is in one parse.
func (b *layerBuild) refusal(tu *libclang.Unit, read filesRead, later map[string]bool) error {
	if err := errors.Join(b.parseErrors(tu, read), checkBlanked(b.Below, read, later)); err != nil {
		return fmt.Errorf("it does not parse alone: %w", err)
	}
	if b.pragmas.Lost != "" {
		return fmt.Errorf("it may leave a #pragma %s in force", b.pragmas.Lost)
	}
	return cmp.Or(b.checkModule(tu, b.Below, read), checkPops(tu, b.asked))
}

// finish lists the layer's roots, and saves it.
func (b *layerBuild) finish(tu *libclang.Unit) (err error) {
	if b.Outlines {
		return nil
	}
	done := b.Begin("inspect header")
	b.p.PCH, err = extract.Precompile(tu, b.extractOptions(b.Below))
	done()
	if err != nil {
		b.p.Refusal = err.Error()
		return nil
	}
	return b.save(tu)
}

func (b *layerBuild) layerInput() libclang.Input {
	text := b.Below.Opening() + b.Text + pops(b.asked) + b.p.PCH.Closing()
	if b.Below == nil {
		text = `#include "` + strings.Join(b.headers.Preludes(), "\"\n#include \"") + "\"\n" + text
	}
	in := b.input(b.Below, fmt.Sprintf("%s/pch/layer%d.h", toolchain.VirtualDir, len(b.p.Below)), text)
	in.Args, in.ForSaving = append(in.Args, "-fpch-instantiate-templates", popWarning), true
	if b.Outlines {
		module.Preprocess(&in)
	}
	return in
}

// record notes the layer's inputs and its words. It does not call libclang.
func (b *layerBuild) record(recorder *cache.Recorder, in libclang.Input, texts map[string][]byte) error {
	p := b.p
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		recorder.Mentions(scan.Folder(path), texts[path])
		p.Words.Add(texts[path])
	}
	for path, text := range in.Overlay {
		if path == in.File || b.Below == nil && strings.HasPrefix(path, toolchain.VirtualDir) {
			recorder.Mentions(toolchain.VirtualDir, []byte(text))
			p.Words.Add([]byte(strings.Replace(text, pops(b.asked), "", 1)))
		}
	}
	for _, arg := range in.Args {
		if pch.IsMacroArg(arg) {
			p.Words.Add([]byte(arg[len("-D"):]))
		}
	}
	inputs, incomplete := recorder.Inputs()
	if inputs == nil {
		return incomplete
	}
	if p.Wrappers = recorder.Wrappers(); b.Below == nil {
		p.Lookups = recorder.Names()
	}
	key, err := b.store.Share(inputs)
	if err != nil {
		return err
	}
	if p.Inputs = append(p.Inputs, key); b.OnlyLibrary {
		p.LibraryInputs = len(p.Inputs)
	}
	return incomplete
}

func (b *layerBuild) save(tu *libclang.Unit) (err error) {
	defer b.Begin("save header")()
	p := b.p
	if err := tu.Save(p.Path); err != nil {
		return err
	}
	if p.Counter, err = pch.Counter(p.Path); err != nil {
		return err
	}
	b.seal(p, b.OnlyLibrary)
	return nil
}

// seal makes a layer's file quicker to use, and records it.
func (j *job) seal(p *pch.Layer, onlyLibrary bool) {
	unneeded := []pch.List{pch.DeferredDiagnostics}
	if onlyLibrary {
		unneeded = append(unneeded, pch.VirtualTables)
	}
	if !pch.Tested(j.release) {
		j.discover("precompiled header: slower than it could be: this release of libclang is untested")
	} else if err := pch.Drop(p.Path, unneeded...); err != nil {
		j.discover("precompiled header: slower than it could be: " + err.Error())
	}
	p.Seal()
}

// includeNames lists the names that lead to files which were read, one to a line.
func includeNames(read filesRead, search libclang.SearchPath) string {
	var names strings.Builder
	for _, path := range read.paths() {
		for _, dir := range search.Dirs {
			if name, ok := strings.CutPrefix(path, dir+"/"); ok {
				names.WriteString(name + "\n")
			}
		}
	}
	return names.String()
}
