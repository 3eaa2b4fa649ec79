"""Timings to run by hand."""
