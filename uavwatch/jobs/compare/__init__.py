"""Foreground methods side by side."""
