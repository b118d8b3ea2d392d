// Package collector paces Go's garbage collector for this program.
package collector

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace lets the heap grow by about the same amount between collections, whatever its size. By
// default it doubles. That collects too often while it is small, since nearly all that is allocated
// then is a result, and wastes gigabytes in the analysis of a long host function.
func Pace() {
	const growth, smallestHeap, leastPercent = 96 << 20, 8 << 20, 25
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(int(100*growth/max(live[0].Value.Uint64(), smallestHeap)), leastPercent))
	// This runs after the next collection. An object with a pointer is never allocated together with others.
	runtime.AddCleanup(new(*byte), func(struct{}) { Pace() }, struct{}{})
}
