# Small enough to train on a laptop and to run in real time on its CPU.
backbone: lite
pretrained: false
stride: 4
crop: 256
batch: 16
steps: 8000
optimiser: muon
learning_rate: 0.004
