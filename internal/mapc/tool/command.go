// Package tool is what the map commands share: a command line that accepts what
// ericw-tools accepts, a log with warnings and progress, and a parallel loop.
// Its counterparts in id's tools are cmdlib.c and threads.c.
package tool

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"
)

// Command is one of the map commands. Add its flags, then call Run.
type Command struct {
	Flags
	Threads int // after parsing, at least 1

	name, usage         string
	maxFiles            int
	verbose, quiet      bool
	noPercent, keepLog  bool
	noStats, noProgress bool
	logFile             string
}

// New returns a command that takes one to maxFiles file names, with the flags that all commands have.
// usage follows the name in the help: the files, and then what the command does.
func New(name, usage string, maxFiles int) *Command {
	c := &Command{name: name, usage: usage, maxFiles: maxFiles}
	Number(&c.Flags, &c.Threads, "threads", "use this many cores; 0 means all")
	c.Bool(&c.verbose, "verbose v", "print more")
	c.Bool(&c.quiet, "quiet noverbose", "print only warnings and errors")
	c.Bool(&c.noPercent, "nopercent", "show no percentages or progress bar")
	c.Bool(&c.noStats, "nostat", "print no statistics")
	c.Bool(&c.noProgress, "noprogress", "do not announce each step")
	c.String(&c.logFile, "logfile", "FILE", "copy the output to a file")
	c.Bool(&c.keepLog, "logappend", "add to the -logfile instead of replacing it")
	c.Bool(new(bool), "nocolor", "print no colour codes, which is the default")
	c.Bool(new(bool), "nolog", "write no log file, which is the default")
	c.Ignore(0, "log lowpriority nolowpriority q2rtx defaultpaths nodefaultpaths")
	c.Ignore(1, "gamedir basedir filepriority path tex_saturation_boost")
	return c
}

// Run parses args, calls work with the file names among them, and returns the
// exit status: 0, 1 if work failed, or 2 for bad usage.
func (c *Command) Run(args []string, stdout, stderr io.Writer, work func(files []string, log *Log) error) int {
	files, ignored, err := c.Parse(args)
	switch {
	case errors.Is(err, errHelp):
		fmt.Fprintf(stdout, "usage: %s [flags] %s\n\n", c.name, c.usage)
		c.printHelp(stdout)
		return 0
	case err != nil:
	case len(files) == 0:
		err = errors.New("no file was named")
	case len(files) > c.maxFiles:
		err = fmt.Errorf("too many file names: %q (put quotes around a name with spaces)", files)
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s: %v\nRun %s -help for usage.\n", c.name, err, c.name)
		return 2
	}
	if c.Threads = min(c.Threads, maxThreads); c.Threads <= 0 {
		c.Threads = runtime.GOMAXPROCS(0)
	}
	log := NewLog(stdout)
	log.verbose, log.stats = c.verbose, !c.quiet && !c.noStats
	log.steps, log.percent = !c.quiet && !c.noProgress, !c.quiet && !c.noPercent
	if c.logFile != "" {
		mode := os.O_TRUNC
		if c.keepLog {
			mode = os.O_APPEND
		}
		file, err := os.OpenFile(c.logFile, os.O_WRONLY|os.O_CREATE|mode, 0o666)
		if err != nil {
			fmt.Fprintf(stderr, "%s: -logfile: %v\n", c.name, err)
			return 1
		}
		defer file.Close()
		log.out, stderr = io.MultiWriter(stdout, file), io.MultiWriter(stderr, file)
	}
	for _, name := range ignored {
		log.Warnf("%s is %v", name, ErrIgnored)
	}
	start := time.Now()
	if err := work(files, log); err != nil {
		fmt.Fprintf(stderr, "%s: %v\n", c.name, err)
		return 1
	}
	log.Printf("%s: done in %.2f s, warnings: %d", c.name, time.Since(start).Seconds(), log.Warnings())
	return 0
}

const maxThreads = 1024
