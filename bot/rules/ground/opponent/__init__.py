"""How the computer opponent thinks: a quick model of battle, plans to try, and what each would bring."""
