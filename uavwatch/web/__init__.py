"""The live view and its HTTP API."""
