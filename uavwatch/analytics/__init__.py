"""What tracks add up to."""
