# For counting animals from the air: no people or vehicles, and a second look at fainter shapes in photographs.
detector:
  classes: [animals, motion]
stills:
  count_strength: 0.4
annotation:
  trail: 5
