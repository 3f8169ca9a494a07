# As Fang and others (2021) compare it: HP1, with every scale predicted from one map.
backbone: resnet50.a1_in1k
stride: 8
single_map: true
zoom: 1
anchor_scales: [16, 32, 64, 128]
