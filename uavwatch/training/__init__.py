"""Trains detectors on labelled pictures. Only `settings` may be imported without torch."""
