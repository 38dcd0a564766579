// Parity finds where two runs of a game part ways. See docs/parity.md.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/parity"
)

var errDiffer = errors.New("they differ")

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

// execute runs a command line. As with diff, the status is 0 for the same, 1 for different and 2 for trouble.
func execute(args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{Use: "parity", Short: "Find where two runs of a game part ways.", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(stateCommand(), messagesCommand(), hashCommand(), pictureCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errDiffer):
		return 1
	default:
		root.PrintErrln("parity:", err)
		return 2
	}
}

func report(cmd *cobra.Command, where string, differences []parity.Difference) error {
	const most = 40
	if len(differences) == 0 {
		cmd.Println("the same")
		return nil
	}
	for _, d := range differences[:min(len(differences), most)] {
		cmd.Printf("%s: %v\n", where, d)
	}
	if len(differences) > most {
		cmd.Printf("and %d more\n", len(differences)-most)
	}
	return errDiffer
}

// checkBound refuses NaN too, which no difference would exceed.
func checkBound(flag string, value float64) error {
	if value >= 0 {
		return nil
	}
	return fmt.Errorf("--%s is %v, but must be 0 or more", flag, value)
}

func stateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "state A B", Short: "Compare two -dumpstate files, field by field.", Args: cobra.ExactArgs(2)}
	tolerance := cmd.Flags().Float64("tolerance", 0, "how far two numbers may be apart")
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkBound("tolerance", *tolerance) }
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		line, differences, err := parity.DiffStates(paths[0], paths[1], *tolerance)
		if err != nil {
			return err
		}
		return report(cmd, fmt.Sprint("line ", line), differences)
	}
	return cmd
}

func messagesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "messages A.dem [B.dem]", Short: "List the server's messages in a demo, or compare two demos'.", Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var demos [2][][]parity.Command
			for i, path := range paths {
				var err error
				if demos[i], err = parity.ReadMessages(path); err != nil {
					return err
				}
			}
			if len(paths) == 2 {
				number, differences := parity.DiffMessages(demos[0], demos[1])
				return report(cmd, fmt.Sprint("message ", number), differences)
			}
			for i, message := range demos[0] {
				for _, c := range message {
					fields, _ := json.Marshal(c.Fields) // it came from JSON
					cmd.Printf("%d %s %s\n", i+1, c.Name, fields)
				}
			}
			return nil
		},
	}
}

func hashCommand() *cobra.Command {
	return &cobra.Command{
		Use: "hash FILE...", Short: "Identify a demo's messages, or the server's state in a dump.", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			for _, path := range paths {
				hash, err := parity.Hash(path)
				if err != nil {
					return err
				}
				cmd.Println(hash, path)
			}
			return nil
		},
	}
}

func pictureCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "picture A REFERENCE", Short: "Compare two screenshots.", Args: cobra.ExactArgs(2)}
	threshold := cmd.Flags().Float64("threshold", 4, "the mean difference that still passes, in percent of the reference's mean level")
	heatMap := cmd.Flags().String("heatmap", "", "a PNG file in which to show where they differ")
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkBound("threshold", *threshold) }
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		a, errA := parity.LoadPicture(paths[0])
		b, errB := parity.LoadPicture(paths[1])
		if err := errors.Join(errA, errB); err != nil {
			return err
		} else if a.Rect != b.Rect {
			return fmt.Errorf("%s is %v, but %s is %v", paths[0], a.Rect.Size(), paths[1], b.Rect.Size())
		}
		if *heatMap != "" {
			var file bytes.Buffer
			if err := errors.Join(png.Encode(&file, parity.HeatMap(a, b)), atomicfile.Write(*heatMap, file.Bytes())); err != nil {
				return err
			}
		}
		c := parity.Compare(a, b)
		percent := 100 * c.Difference / max(c.ReferenceLevel, 1)
		if cmd.Printf("mean difference %.2f of 255, %.1f%%; mean level %.1f against %.1f\n", c.Difference, percent, c.Level, c.ReferenceLevel); percent > *threshold {
			return errDiffer
		}
		return nil
	}
	return cmd
}
