# The comparison of Soeleman and others (2020): thresholds on the raw grey frame, filled boxes as truth.
compare:
  methods: [gmm, otsu, gray]
foreground:
  morphology: ["open:3", "close:5"]
  threshold:
    source: frame
truth:
  boxes: true
