package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/move/route"
	"github.com/temblor-engine/temblor/internal/server/servertest"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// An errand is 30 seconds of running, at ten strides a second.
const errandsPerLevel, strides, stride, errandReach = 30, 300, 14, 1000

// A tally counts errands. Both ways of walking are given the same ones.
type tally struct {
	errands, withPath, byPath, byChance, onlyByChance int
	pathStrides, chanceStrides                        int // where both arrived
	calls                                             int
	spent                                             time.Duration
}

// comparePaths sends the walking monsters of id's levels to items, by walkpathtogoal and by movetogoal.
func (b *bench) comparePaths() error {
	in, err := b.install(modIn("rerelease"))
	if err != nil {
		return err
	}
	if err := errors.Join(in.supplyModels(), linkTree(filepath.Join(b.sources, idLevels), filepath.Join(in.dir, "maps")), linkTree(in.dir, filepath.Join(in.base, "id1"))); err != nil {
		return err
	}
	var t tally
	for _, path := range levelsIn(filepath.Join(b.sources, idLevels)) {
		name := strings.TrimSuffix(filepath.Base(path), ".bsp")
		if !b.levels.MatchString(name) {
			continue
		}
		g, err := servertest.Start(servertest.Config{Base: os.DirFS(in.base), Commands: "skill 2"}, name)
		if err == nil {
			err = g.Run(72, nil) // for the monsters to land
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		t.runErrands(g.World())
	}
	fmt.Printf("%d errands, of which %d have a path\n", t.errands, t.withPath)
	fmt.Printf("arrived: %d by walkpathtogoal, %d by movetogoal; %d by movetogoal alone\n", t.byPath, t.byChance, t.onlyByChance)
	fmt.Printf("where both arrived, walkpathtogoal took %.2f of the strides\n", float64(t.pathStrides)/float64(t.chanceStrides))
	fmt.Printf("%v a call, searches included\n", t.spent/time.Duration(max(t.calls, 1)))
	return nil
}

// untouching moves bodies through triggers, so that one errand does not change the level for the next.
type untouching struct{ space *collide.Space }

func (u untouching) Moved(b *collide.Body)   { u.space.Link(b) }
func (untouching) Impact(_, _ *collide.Body) {}

func (t *tally) runErrands(w *world.World) {
	var monsters, items []*world.Edict
	for _, e := range w.Edicts[1:] {
		if v := e.V; !e.Free && v.Has(vm.FlagItem) {
			items = append(items, e)
		} else if !e.Free && v.Has(vm.FlagMonster) && v.Has(vm.FlagOnGround) && !v.Has(vm.FlagFly|vm.FlagSwim) {
			monsters = append(monsters, e)
		}
		if e.V.Solid != vm.SolidBSP { // nobody is in anybody's way
			e.V.Solid = vm.SolidNot
		}
	}
	mover := move.Mover{Space: w.Space, Events: untouching{w.Space}}
	planner, dice := route.NewPlanner(&mover), rand.New(rand.NewPCG(1, 2))
	for i := 0; i < errandsPerLevel && len(monsters) > 0; i++ {
		e := monsters[dice.IntN(len(monsters))]
		near := slices.DeleteFunc(slices.Clone(items), func(item *world.Edict) bool { return item.V.Origin.Sub(e.V.Origin).Length() > errandReach })
		if len(near) == 0 {
			continue
		}
		goal, home := *near[dice.IntN(len(near))].V, *e.V
		goal.Origin = goal.Center()
		// run returns the strides to the goal, or 0.
		run := func(step func()) int {
			defer func() { *e.V = home; w.Link(e) }()
			for n := 1; n <= strides; n++ {
				mover.Time += 0.1
				step()
				if goal.Origin.Sub(e.V.Origin).Length() < 96 && w.Space.Line(e.V.Origin, goal.Origin, collide.Brushes, nil).Fraction == 1 {
					return n
				}
			}
			return 0
		}
		var luck builtin.Random
		chase, hasPath := move.Chase{Body: &e.Body, Goal: &goal, Distance: stride}, false
		began := time.Now()
		byPath := run(func() { t.calls++; hasPath = planner.Walk(&e.Body, goal.Origin, stride) != route.NoPath || hasPath })
		t.spent += time.Since(began)
		byChance := run(func() { chase.Run(&mover, &luck) })
		t.add(hasPath, byPath, byChance)
	}
}

func (t *tally) add(hasPath bool, byPath, byChance int) {
	count := func(n *int, yes bool) {
		if yes {
			*n++
		}
	}
	t.errands++
	count(&t.withPath, hasPath || byPath > 0)
	count(&t.byPath, byPath > 0)
	count(&t.byChance, byChance > 0)
	if count(&t.onlyByChance, byChance > 0 && byPath == 0); byPath > 0 && byChance > 0 {
		t.pathStrides, t.chanceStrides = t.pathStrides+byPath, t.chanceStrides+byChance
	}
}
