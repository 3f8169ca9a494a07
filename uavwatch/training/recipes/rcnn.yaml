# Girshick and others (2014). A batch is of windows, a quarter of them objects.
backbone: resnet18.a1_in1k
batch: 128
steps: 1000
val_pictures: 30
