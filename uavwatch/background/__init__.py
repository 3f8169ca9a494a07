"""Camera motion, foreground methods, morphology and blobs."""
