package main

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/temblor-engine/temblor/internal/debug/sim"
)

func dapCommand() *cobra.Command {
	var options sim.Options
	var address string
	var stdio bool
	cmd := &cobra.Command{
		Use:   "dap [DIR | FILE.src | progs.dat]",
		Short: "Let an editor debug game logic in a simulated level",
		Long: `Speak the Debug Adapter Protocol, over the world of "qcmod sim". A launch request may name
its own program, data, map and commands. For the real game, run it with -qcdbg and attach to that.`,
		Example: `  qcmod dap
  qcmod dap ./logic -listen 4711 -map maps/start.map
  qcmod dap -stdio`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Program = append(args, ".")[0]
			adapter := sim.NewAdapter(options, cmd.ErrOrStderr())
			if stdio {
				adapter.Serve(standardStreams{cmd.InOrStdin(), cmd.OutOrStdout()})
			} else if err := adapter.Listen(address); err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			adapter.Run(ctx)
			return nil
		},
	}
	addWorldFlags(cmd, &options)
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:2345", "take editors at `[HOST:]PORT`, one after another")
	cmd.Flags().BoolVar(&stdio, "stdio", false, "serve one editor on standard input and output")
	cmd.MarkFlagsMutuallyExclusive("listen", "stdio")
	return cmd
}

type standardStreams struct {
	io.Reader
	io.Writer
}

func (standardStreams) Close() error { return nil }
