# Fang and others (2021), HP1 with dilation rate 2.
backbone: resnet50.a1_in1k
stride: 8
dilations: [2, 4, 8]
zoom: 1
anchor_scales: [16, 32, 64, 128]
