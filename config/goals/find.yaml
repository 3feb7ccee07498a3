version: 1
goal:
  en: find the {target}
  ja: "{target}を探す"
  zh: 寻找{target}
target: ball
success: seen
allow: [stand_up, walk, turn]
allow_if_able: [arc, gaze]
budget: {steps: 120, seconds: 420, metres: 20, model_calls: 0}
script:
  - explore
