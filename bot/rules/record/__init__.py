"""An exported campaign: its file format, and the check of everything in it. docs/proof.md describes both."""
