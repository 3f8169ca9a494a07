# For roads and car parks: vehicles only, more looks because they are quick, and trails that show each turn.
detector:
  classes: [vehicles]
attention:
  interval: 0.2
annotation:
  trail: 4
