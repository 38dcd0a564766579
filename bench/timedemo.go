package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

// eachSize calls race with a job of each picture size.
func (b *bench) eachSize(race func(size string, job peer.Job) error) error {
	for size := range strings.FieldsSeq(b.sizes) {
		job := peer.Job{Stamps: true}
		if _, err := fmt.Sscanf(size, "%dx%d", &job.Width, &job.Height); err != nil {
			return fmt.Errorf("size %q: %w", size, err)
		}
		if err := race(size, job); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeDemos() error {
	measures := []measure{{unit: "frames a second", moreIsBetter: true, goal: 1.2}, {unit: "99th percentile ms", goal: 1, likeFirst: true}, b.memory()}
	return b.eachSize(func(size string, job peer.Job) error {
		job.Until = regexp.MustCompile(`(\d+) frames +[\d.]+ seconds +([\d.]+) fps`)
		for demo := range strings.FieldsSeq(b.demos) {
			job.Script = b.settings + "\ntimedemo " + demo
			if _, err := b.race(demo+" "+size, b.Engines(), measures, func(e *peer.Engine) ([]float64, error) { return timeDemo(e, job) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// timeDemo takes Temblor's figures from its console. A C engine's come from its stamps, since
// QuakeSpasm's own rate counts loading the level. None lets more than three frames wait for the GPU.
func timeDemo(e *peer.Engine, job peer.Job) ([]float64, error) {
	result, err := e.Run(job)
	if err != nil {
		return nil, err
	}
	last := slices.IndexFunc(result.Lines, func(l peer.Line) bool { return job.Until.MatchString(l.Text) })
	if last < 0 {
		return nil, fmt.Errorf("%s gave no frame rate:\n%s", e.Name, result.Output)
	}
	summary := job.Until.FindStringSubmatch(result.Lines[last].Text)
	if !e.IsPeer {
		fps, _ := strconv.ParseFloat(summary[2], 64) // the pattern admits only numbers
		slow, err := numberAfter("99th percentile ", result.Output)
		return []float64{fps, slow, result.PeakMB}, err
	}
	count, _ := strconv.Atoi(summary[1])
	ends := frameEnds(result.Lines[:last+1])
	if count < 2 || len(ends) < count {
		return nil, fmt.Errorf("%s counted %d frames, and drew %d", e.Name, count, len(ends))
	}
	ends = ends[len(ends)-count:]
	lengths := make([]time.Duration, count-1)
	for i := range lengths {
		lengths[i] = ends[i+1] - ends[i]
	}
	slices.Sort(lengths)
	fps := float64(len(lengths)) / (ends[count-1] - ends[0]).Seconds()
	return []float64{fps, 1000 * lengths[(len(lengths)-1)*99/100].Seconds(), result.PeakMB}, nil
}

func frameEnds(lines []peer.Line) (ends []time.Duration) {
	for _, line := range lines {
		ends = append(ends, line.Frames...)
	}
	return ends
}

// numberAfter reads the number that follows the last label in an engine's output.
func numberAfter(label, output string) (number float64, err error) {
	at := strings.LastIndex(output, label)
	if at < 0 {
		return 0, fmt.Errorf("no %q in:\n%s", label, output)
	}
	_, err = fmt.Sscanf(output[at+len(label):], "%f", &number)
	return number, err
}
