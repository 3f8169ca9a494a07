"""Reads where the drone was: subtitles, flight logs and the tags of photographs."""
