"""Carrying, matching and refining tracks."""
