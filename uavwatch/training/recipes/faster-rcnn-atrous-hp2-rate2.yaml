# Fang and others (2021), HP2 with dilation rate 2.
backbone: resnet50.a1_in1k
stride: 8
dilations: [2, 4, 8]
zoom: 0.5
anchor_scales: [8, 16, 32, 64]
