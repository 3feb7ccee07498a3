version: 1
goal:
  en: find the {target} and kick it
  ja: "{target}を見つけて蹴る"
  zh: 找到{target}并踢它
target: ball
success: kicked
allow: [stand_up, walk, turn, kick_left, kick_right]
allow_if_able: [arc, gaze]
budget: {steps: 120, seconds: 420, metres: 10, model_calls: 0}
script:
  - approach_and: {action: kick}
