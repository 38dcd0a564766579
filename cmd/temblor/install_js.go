package main

import "context"

// runSubcommand finds none in a browser, where files are dropped on the page.
func runSubcommand(context.Context, []string) (status int, ok bool) { return 0, false }
