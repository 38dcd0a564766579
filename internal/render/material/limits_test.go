package material

import (
	"fmt"
	"image"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// workshop is a library over files in memory, whose programs translate to their own text.
type workshop struct {
	*Library
	files        fstest.MapFS
	said         strings.Builder
	translations int
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{files: fstest.MapFS{}}
	game, err := vfs.Mount(vfs.Options{Builtin: w.files})
	if err != nil {
		t.Fatal(err)
	}
	w.put("materials/a.mtr", "")
	w.Library = NewLibrary(game, console.New(&w.said))
	w.builder.translate = func(p files.Pair) (*shader.Program, error) {
		w.translations++
		text, err := p.Sources[shader.Fragment].Clean()
		return &shader.Program{Code: text}, err
	}
	return w
}

func (w *workshop) put(name, text string) { w.files[name] = &fstest.MapFile{Data: []byte(text)} }

// use declares a stage for each of some programs, and returns the stages once they are built.
func (w *workshop) use(first, count int) (stages []*stream.Stage) {
	var text strings.Builder
	for i := first; i < first+count; i++ {
		fmt.Fprintf(&text, "postProcess e%d { { fragmentProgram p%d } }\n", i, i)
	}
	w.put("materials/a.mtr", text.String())
	w.console.Run("reloadMaterials")
	f := stream.Frame{Capture: func(*image.RGBA) {}}
	w.Record(&f)
	for _, e := range f.Shading.Effects {
		stages = append(stages, e.Stages...)
	}
	return stages
}

func (w *workshop) putPrograms(count, size int) {
	for i := range count {
		w.put(fmt.Sprint("glprogs/p", i), strings.Repeat("x", size))
	}
}

func skipped(stages []*stream.Stage) (reasons []string) {
	for _, s := range stages {
		if s.Skip != "" {
			reasons = append(reasons, s.Skip)
		}
	}
	return reasons
}

func wantSkips(t *testing.T, stages []*stream.Stage, want string) {
	t.Helper()
	if got := strings.Join(skipped(stages), "|"); got != want {
		t.Errorf("skips are %q, want %q", got, want)
	}
}

func TestASourceMayHaveOneMebibyte(t *testing.T) {
	w := newWorkshop(t)
	w.putPrograms(2, shader.MaxSource+1)
	w.putPrograms(1, shader.MaxSource)
	wantSkips(t, w.use(0, 2), "glprogs/p1: is larger than the limit of 1048576 bytes")
}

func TestUnchangedSourceIsTranslatedOnceEvenIfItFails(t *testing.T) {
	w := newWorkshop(t)
	w.putPrograms(2, 0)
	w.putPrograms(1, 1)
	before, after := w.use(0, 2), w.use(0, 2)
	if w.translations != 2 || before[0].Program != after[0].Program || strings.Count(w.said.String(), "the source is empty") != 2 {
		t.Errorf("%d translations, and after two reloads:\n%s", w.translations, &w.said)
	}
}

// Limits: material.MaxVersions.
func TestTheVersionDrawnLongestAgoIsEvicted(t *testing.T) {
	w := newWorkshop(t)
	w.putPrograms(MaxVersions+1, 1)
	wantSkips(t, w.use(0, MaxVersions+1), "more than 256 programs are in use")
	stages := w.use(0, MaxVersions)
	wantSkips(t, stages, "")
	const idle = 77
	for i, s := range stages {
		if i != idle {
			s.Tally.Drew(1)
		}
	}
	wantSkips(t, w.use(MaxVersions, 1), "")
	if report := w.versions.report(); strings.Contains(report, "p77 ") || !strings.Contains(report, "256 of 256 versions") || stages[idle].Program.Code != "x" {
		t.Errorf("p77 should be gone, but for the frame that holds it:\n%s", report)
	}
}

// Limits: material.MaxRetained.
func TestVersionsMayComeTo32Mebibytes(t *testing.T) {
	w := newWorkshop(t)
	const fit = MaxRetained / shader.MaxSource
	w.putPrograms(fit, shader.MaxSource)
	w.put("glprogs/p32", "x")
	wantSkips(t, w.use(0, fit+1), "the programs in use come to more than 32 MiB")
	wantSkips(t, w.use(fit, 1), "")
	if w.versions.retained != MaxRetained-shader.MaxSource+1 {
		t.Errorf("%d bytes are kept", w.versions.retained)
	}
}

// Limits: material.MaxReports.
func TestReportsStopAt512UntilAReload(t *testing.T) {
	w := newWorkshop(t)
	w.putPrograms(1, 1)
	for _, reasons := range []int{MaxReports, MaxReports + 9} {
		tally := w.use(0, 1)[0].Tally
		w.said.Reset()
		for i := range 2 * reasons {
			tally.Skipped(fmt.Sprint(i / 2))
		}
		if said := w.said.String(); strings.Count(said, "skipping p0") != MaxReports || strings.Count(said, "no more") != min(reasons-MaxReports, 1) {
			t.Errorf("%d reasons gave %d lines", reasons, strings.Count(said, "\n"))
		}
	}
}

// Limits: mtr.MaxProblems.
func TestTheFirstHundredMistakesInFilesAreNamed(t *testing.T) {
	w := newWorkshop(t)
	w.put("materials/a.mtr", strings.Repeat("a { wobble }\n", 101))
	if w.Open(); strings.Count(w.said.String(), "wobble") != 100 {
		t.Error(&w.said)
	}
}

// Limits: material.MaxCvars.
func TestFilesMayDeclare256Cvars(t *testing.T) {
	w := newWorkshop(t)
	var text strings.Builder
	for i := w.declared; i <= MaxCvars; i++ {
		fmt.Fprintf(&text, "cvar c%d 1\n", i)
	}
	w.put("materials/a.mtr", "cvar echo 1\n"+text.String())
	w.Open()
	if said := w.said.String(); w.console.Var("c255") == nil || w.console.Var("c256") != nil || !strings.Contains(said, "at most 256") || !strings.Contains(said, "a command") {
		t.Error(said)
	}
}

func TestAFrameDoesNotWaitForATranslation(t *testing.T) {
	w := newWorkshop(t)
	w.putPrograms(1, 1)
	old := w.use(0, 1)[0]
	started, finish := make(chan struct{}), make(chan struct{})
	w.builder.translate = func(files.Pair) (_ *shader.Program, err error) {
		defer tree.Catch(&err) // as each language does
		close(started)
		<-finish
		panic("a fault of ours")
	}
	w.putPrograms(1, 2)
	w.console.Run("reloadMaterials")
	var f stream.Frame
	w.Record(&f)
	<-started
	if w.Record(&f); f.Shading.Effects[0].Stages[0] != old {
		t.Error("the frame lost its old program")
	}
	close(finish)
	wantSkips(t, w.use(0, 1), "the translator has a fault: a fault of ours")
}

func TestAThousandEditsLeaveMemoryFlat(t *testing.T) {
	w := newWorkshop(t)
	w.builder.translate = files.Pair.Translate
	heapAfter := func(first, end int) int64 {
		for i := first; i < end; i++ {
			w.put("glprogs/p0", fmt.Sprintf("!!ARBfp1.0\nMOV result.color, %d;\nEND", i))
			wantSkips(t, w.use(0, 1), "")
			w.said.Reset()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	full := heapAfter(0, MaxVersions)
	// Keeping each version would take over a megabyte more.
	if growth := heapAfter(MaxVersions, 1000) - full; growth > 256<<10 {
		t.Errorf("the heap grew by %d bytes", growth)
	}
	runtime.KeepAlive(w)
}

func TestEveryStockProgramTranslates(t *testing.T) {
	entries, err := stock.ReadDir("stock/glprogs")
	if err != nil {
		t.Fatal(err)
	}
	w := newWorkshop(t)
	w.builder.translate = files.Pair.Translate
	var text strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&text, "postProcess %s { { program %s } }\n", e.Name(), e.Name())
	}
	w.Add("materials/all.mtr", text.String())
	w.Record(&stream.Frame{Capture: func(*image.RGBA) {}})
	if report := w.versions.report(); strings.Count(report, " stock valid ") != len(entries) || len(w.built.set.Problems) > 0 {
		t.Error(report, w.built.set.Problems)
	}
}

// Limits: material.MaxImageBytes.
func TestImagesMayComeToOneGibibyte(t *testing.T) {
	b := build{builder: new(builder), used: map[digest]*stream.Picture{}, imageBytes: 1<<30 - 4*paintedSize*paintedSize}
	if _, err := b.loadPicture(mtr.Image{Name: "_round"}); err != nil {
		t.Fatal(err)
	}
	_, err := b.loadPicture(mtr.Image{Name: "_beam"})
	testenv.WantError(t, err, "_beam", "1024 MiB")
}
