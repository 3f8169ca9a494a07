# For when time does not matter: more looks, each with more pixels.
attention:
  interval: 0.15
  whole_frame_every: 2
  look_pixels: 1000000
