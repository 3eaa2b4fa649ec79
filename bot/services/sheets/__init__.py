"""The sides' sheets in a game that an umpire runs: counters and notes."""
