# Fine-tunes a transformers detector, which keeps what it knows of the classes that stay.
start_from: facebook/detr-resnet-50
crop: 512
batch: 4
steps: 3000
learning_rate: 0.0001
backbone_share: 0.1
weight_decay: 0.0001
