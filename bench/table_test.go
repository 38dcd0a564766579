package main

import "testing"

func TestARatioSaysHowManyTimesBetterWeDid(t *testing.T) {
	ours, theirs := []float64{10, 40, 20}, []float64{30, 40, 80}
	time, rate := measure{}.compare(ours, theirs), measure{moreIsBetter: true}.compare(ours, theirs)
	for got, want := range map[string]string{
		time.against(2): "2.00 (1.00-4.00)",
		rate.against(1): "0.50 (0.25-1.00)  MISSES 1.0",
		geometricMean([]ratio{time, rate}).against(0): "1.00 (1.00-1.00)",
		spreadOf([]float64{4, 1, 2, 3}).String():      "2.50 (1.00-4.00)",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
