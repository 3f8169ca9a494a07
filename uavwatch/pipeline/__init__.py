"""Connects the stages. Only the drivers own threads."""
