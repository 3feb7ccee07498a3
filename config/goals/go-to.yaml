version: 1
goal:
  en: go to the {target}
  ja: "{target}のところへ行く"
  zh: 走到{target}那里
target: ball
success: reached
allow: [stand_up, walk, turn]
allow_if_able: [arc, gaze]
budget: {steps: 120, seconds: 420, metres: 20, model_calls: 0}
script:
  - go_to
