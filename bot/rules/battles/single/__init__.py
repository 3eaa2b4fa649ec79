"""One battle on its own, for /battle: typed forces and options in, an account or the odds out."""
