package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// A measure is one of the figures that a run gives.
type measure struct {
	unit         string
	moreIsBetter bool
	goal         float64      // the least ratio, or 0 if there is none
	rival        *peer.Engine // if not nil, the peer to beat in place of the best
	likeFirst    bool         // the peer to beat is that of the race's first measure
}

// A spread is a figure, and the range of the runs behind it.
type spread struct{ middle, least, most float64 }

func spreadOf(runs []float64) spread {
	r := slices.Sorted(slices.Values(runs))
	return spread{(r[len(r)/2] + r[(len(r)-1)/2]) / 2, r[0], r[len(r)-1]}
}

// String gives three digits or more.
func (s spread) String() string {
	decimals := 0
	for limit := 100.0; decimals < 3 && s.middle < limit; limit /= 10 {
		decimals++
	}
	if s.least == s.most {
		return fmt.Sprintf("%.*f", decimals, s.middle)
	}
	return fmt.Sprintf("%.*f (%.*f-%.*f)", decimals, s.middle, decimals, s.least, decimals, s.most)
}

// A ratio is how many times better we did than a peer.
type ratio struct {
	ofMedians float64
	turns     []float64
}

func (m measure) compare(ours, theirs []float64) ratio {
	if !m.moreIsBetter {
		ours, theirs = theirs, ours
	}
	r := ratio{ofMedians: spreadOf(ours).middle / spreadOf(theirs).middle}
	for turn := range ours {
		r.turns = append(r.turns, ours[turn]/theirs[turn])
	}
	return r
}

func geometricMean(ratios []ratio) ratio {
	mean, root := ratio{1, slices.Repeat([]float64{1}, len(ratios[0].turns))}, 1/float64(len(ratios))
	for _, r := range ratios {
		mean.ofMedians *= math.Pow(r.ofMedians, root)
		for turn, value := range r.turns {
			mean.turns[turn] *= math.Pow(value, root)
		}
	}
	return mean
}

func (r ratio) against(goal float64) string {
	text := fmt.Sprintf("%.2f (%.2f-%.2f)", r.ofMedians, slices.Min(r.turns), slices.Max(r.turns))
	if r.ofMedians < goal {
		return fmt.Sprintf("%s  MISSES %.1f", text, goal)
	}
	return text
}

// memory is measured against Ironwail, where that is running.
func (b *bench) memory() measure { return measure{unit: "peak MB", goal: 1, rival: &b.Ironwail} }

// race runs the engines in turn, and prints a line for each measure. Temblor must be the first.
func (b *bench) race(name string, engines []*peer.Engine, measures []measure, run func(*peer.Engine) ([]float64, error)) ([]ratio, error) {
	runs := make([]map[*peer.Engine][]float64, len(measures))
	for i := range runs {
		runs[i] = map[*peer.Engine][]float64{}
	}
	for range b.runs {
		for _, e := range engines {
			figures, err := run(e)
			if err != nil {
				return nil, err
			}
			for i, figure := range figures {
				runs[i][e] = append(runs[i][e], figure)
			}
		}
	}
	ratios := make([]ratio, len(measures))
	var first *peer.Engine
	for i, m := range measures {
		against := func(e *peer.Engine) ratio { return m.compare(runs[i][engines[0]], runs[i][e]) }
		rival := engines[1]
		for _, e := range engines[2:] {
			if against(e).ofMedians < against(rival).ofMedians {
				rival = e
			}
		}
		switch {
		case i == 0:
			first = rival
		case m.likeFirst:
			rival = first
		case slices.Contains(engines, m.rival):
			rival = m.rival
		}
		ratios[i] = against(rival)
		b.print(name+", "+m.unit, runs[i], ratios[i].against(m.goal))
	}
	return ratios, nil
}

const nameColumn, engineColumn = "%-42s", "%-24s"

func (b *bench) printHeading() {
	fmt.Printf(nameColumn, "")
	for _, e := range b.Engines() {
		fmt.Printf(engineColumn, e.Name)
	}
	fmt.Println("ratio")
}

func (b *bench) print(name string, runs map[*peer.Engine][]float64, verdict string) {
	fmt.Printf(nameColumn, name)
	for _, e := range b.Engines() {
		text := ""
		if len(runs[e]) > 0 {
			text = spreadOf(runs[e]).String()
		}
		fmt.Printf(engineColumn, text)
	}
	fmt.Println(verdict)
}
