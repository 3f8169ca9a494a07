"""Turn drone and CCTV video into tracked, counted and mapped objects."""
