# Fang and others (2021).
backbone: darknet53
pretrained: false
stride: 8
anchor_scales: [16, 64, 256]
learning_rate: 0.001
