"""The settings schema and the presets."""
