"""The networks that can be trained. Each is imported, with torch, only when it is built."""

HUB = "hub"
CLASSIC = "rcnn"

ARCHITECTURES = {
    "lite": "lite.Lite",
    "faster-rcnn-atrous": "faster_rcnn.AtrousFasterRcnn",
    "faster-rcnn-fpn": "faster_rcnn.PyramidFasterRcnn",
    "faster-rcnn-vgg16": "faster_rcnn.PlainFasterRcnn",
    "ssd-fpn": "ssd.PyramidSsd",
    "yolov3": "yolov3.YoloV3",
    CLASSIC: "rcnn.Rcnn",
    HUB: "transformer.Transformer",
}
