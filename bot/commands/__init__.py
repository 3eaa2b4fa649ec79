"""The subcommands of `warturn`. Those that need Discord import it when they run, so that the others start fast."""
