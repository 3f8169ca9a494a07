# Devnani (2019). These anchors suit photographs; for small objects, take those of `uavwatch anchors`.
backbone: vgg16.tv_in1k
stride: 16
anchor_scales: [128, 256, 512]
head_width: 4096
crop: 512
batch: 4
learning_rate: 0.0001
