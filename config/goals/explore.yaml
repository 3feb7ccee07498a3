version: 1
goal:
  en: explore
  ja: あたりを探検する
  zh: 四处探索
success: surveyed
allow: [stand_up, walk, turn]
allow_if_able: [arc, gaze]
budget: {steps: 80, seconds: 300, metres: 10, model_calls: 0}
script:
  - explore: {viewpoints: 3}
