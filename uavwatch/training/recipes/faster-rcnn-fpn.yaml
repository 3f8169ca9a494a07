# Lin and others (2017): each scale is predicted from its own level of the pyramid.
backbone: resnet50.a1_in1k
stride: 4
anchor_scales: [16, 32, 64, 128, 256]
