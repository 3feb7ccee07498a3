version: 1
goal:
  en: look around
  ja: まわりを見回す
  zh: 环顾四周
success: surveyed
allow: [stand_up, turn]
allow_if_able: [arc, gaze]
# The distance is for a robot that turns by walking a curve, and the call describes the pictures.
budget: {steps: 20, seconds: 120, metres: 2, model_calls: 1}
script:
  - look_around
