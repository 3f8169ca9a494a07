"""Whole jobs, with their output files."""
