# Synthetic speech for the demo and the tests: 16 kHz mono, rendered with Kokoro-82M v1.0
# (hexgrad, Apache-2.0) in its voice zf_xiaoxiao.
zh:
  站起来。: zh-stand-up.wav
  坐下。: zh-sit.wav
  点点头。: zh-nod.wav
  停下。: zh-stop.wav
