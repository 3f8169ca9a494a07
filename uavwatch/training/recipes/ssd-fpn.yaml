# Fang and others (2021), on levels 3 to 7. A stride of 4 gives levels 2 to 6.
backbone: resnet50.a1_in1k
stride: 8
anchor_scales: [16, 32, 64, 128, 256]
intermediate_scales: true
