"""Object detectors and the runtimes that they run on."""
