# For slow machines: half as many looks, each with fewer pixels.
attention:
  interval: 0.7
  look_pixels: 310000
