package material

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/console"
)

// The limits of what is kept.
const (
	MaxVersions = 256
	MaxRetained = 32 << 20 // bytes of translated source
	MaxReports  = 512      // between reloads
)

type digest = [sha256.Size]byte

// A version is one text of a program, translated or refused. It is a stream.Tally.
type version struct {
	all      *versions
	name     string
	language shader.Language
	hash     digest
	stock    bool
	program  *shader.Program // nil if it is not valid
	fault    string

	build        uint64 // the last that used it
	draws, skips atomic.Int64
	lastDrawn    atomic.Uint64
	lastReason   string
}

func (v *version) size() int {
	if v.program == nil {
		return len(v.fault)
	}
	return len(v.program.Code)
}

// Drew implements stream.Tally.
func (v *version) Drew(draws int) {
	v.draws.Add(int64(draws))
	v.lastDrawn.Store(v.all.clock.Load())
}

// Skipped implements stream.Tally.
func (v *version) Skipped(reason string) {
	v.skips.Add(1)
	v.all.warn(v, reason)
}

// versions keeps translations, and what has been said about them. Dropping one
// frees nothing that a frame still points to, so there is no need to ask what is in flight.
type versions struct {
	log   *console.Log
	clock atomic.Uint64 // counts frames

	mu       sync.Mutex
	kept     []*version // oldest first
	retained int
	build    uint64 // the newest
	said     map[report]bool
}

type report struct{ program, reason string }

func newVersions(log *console.Log) *versions { return &versions{log: log, said: map[report]bool{}} }

// beginBuild makes every version stale until the build asks for it.
func (all *versions) beginBuild() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.build++
}

// find returns the version that has a hash, or nil.
func (all *versions) find(hash digest) *version {
	all.mu.Lock()
	defer all.mu.Unlock()
	i := slices.IndexFunc(all.kept, func(v *version) bool { return v.hash == hash })
	if i < 0 {
		return nil
	}
	all.kept[i].build = all.build
	return all.kept[i]
}

// keep adds a version, in place of the stale ones that were drawn longest ago. If there is no room even so, it becomes a failure.
func (all *versions) keep(v *version) {
	all.mu.Lock()
	defer all.mu.Unlock()
	var stale []*version
	count, retained := len(all.kept)+1, all.retained+v.size()
	for _, old := range all.kept {
		if old.build != all.build {
			stale = append(stale, old)
		}
	}
	slices.SortStableFunc(stale, func(a, b *version) int { return cmp.Compare(a.lastDrawn.Load(), b.lastDrawn.Load()) })
	evicted := 0
	for ; (count > MaxVersions || retained > MaxRetained) && evicted < len(stale); evicted++ {
		count, retained = count-1, retained-stale[evicted].size()
	}
	switch {
	case count > MaxVersions:
		v.program, v.fault = nil, fmt.Sprintf("more than %d programs are in use", MaxVersions)
	case retained > MaxRetained:
		v.program, v.fault = nil, fmt.Sprintf("the programs in use come to more than %d MiB", MaxRetained>>20)
	default:
		all.kept = slices.DeleteFunc(all.kept, func(old *version) bool { return slices.Contains(stale[:evicted], old) })
		v.build, all.kept, all.retained = all.build, append(all.kept, v), retained
	}
}

// warn says why a program's stages are skipped, or with no program what else is wrong, unless that has been said.
func (all *versions) warn(v *version, reason string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	r := report{reason: reason}
	if v != nil {
		r.program, v.lastReason = v.name, reason
	}
	if len(all.said) > MaxReports || all.said[r] {
		return
	}
	switch all.said[r] = true; {
	case len(all.said) > MaxReports:
		all.log.Warnf("materials have had %d reports; there will be no more until they are reloaded\n", MaxReports)
	case r.program == "":
		all.log.Warnf("%s\n", reason)
	default:
		all.log.Warnf("skipping %s: %s\n", r.program, reason)
	}
}

func (all *versions) forgetReports() {
	all.mu.Lock()
	defer all.mu.Unlock()
	clear(all.said)
}

func (all *versions) report() string {
	all.mu.Lock()
	defer all.mu.Unlock()
	either := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	for _, v := range all.kept {
		_, _ = fmt.Fprintf(table, "%s\t%x\t%v\t%s\t%s\t%s\t%d draws\t%d skips\n", v.name, v.hash[:4], v.language, either(v.stock, "stock", "authored"),
			either(v.program != nil, "valid", "invalid"), either(v.build == all.build, "current", "stale"), v.draws.Load(), v.skips.Load())
		if v.lastReason != "" && v.lastReason != v.fault {
			_, _ = fmt.Fprintf(table, "  last skip: %s\n", v.lastReason)
		}
		if v.fault != "" {
			_, _ = fmt.Fprintf(table, "  diagnostic: %s\n", v.fault)
		}
	}
	_ = table.Flush() // a strings.Builder takes all that it is given
	return fmt.Sprintf("%s%d of %d versions, in %d of %d KiB\n", &text, len(all.kept), MaxVersions, (all.retained+1023)>>10, MaxRetained>>10)
}
