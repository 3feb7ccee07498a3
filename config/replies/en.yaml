# What the robot says in English. ja.yaml and zh.yaml have the same keys.
# These lines are spoken aloud near the robot's own microphone, so keep stop words out of them.

# Each action as it fits {plan} below. A pair is for a positive amount, then a negative one.
actions:
  remember: remember that
  forget: forget that
  sit: sit down
  stand_up: stand up
  walk: ["walk {distance} forward", "walk {distance} back"]
  strafe: ["step {distance} to the left", "step {distance} to the right"]
  turn: ["turn {angle} to the left", "turn {angle} to the right"]
  # Go2
  balance_stand: stand in balance
  stand_down: lie down
  rise_sit: get up
  damp: let my joints go soft
  recovery_stand: get back on my feet
  hello: wave
  stretch: stretch
  dance1: do my first dance
  dance2: do my second dance
  scrape: take a bow
  wiggle_hips: wiggle my hips
  heart: draw a heart
  euler: "tilt my body{axes}"
  pose: "strike a pose for {seconds}"
  speed_level: "set my speed to {level}"
  front_flip: do a front flip
  front_jump: jump forward
  front_pounce: pounce forward
  move: move with no end
  switch_joystick: switch my remote on or off
  continuous_gait: march on the spot
  wallow: roll over
  left_flip: do a side flip
  back_flip: do a back flip
  # Duck
  nod: nod
  shake: shake my head
  tilt: tilt my head
  look_left: look left
  look_right: look right
  look_up: look up
  look_down: look down
  recenter: look ahead
  greet: say hello
  bow: take a bow
  happy: look happy
  thinking: look thoughtful
  confused: look puzzled
  dance: dance
  sad: look sad
  angry: look angry
  surprised: look surprised
  scared: look scared
  sleepy: look sleepy
  excited: look excited
  proud: look proud
  shy: look shy
  gaze: "point my head{axes}"
  quack: quack
  grab: peck at the floor
  kick_left: kick with my left foot
  kick_right: kick with my right foot
  roulade: do a forward roll
  arc: ["walk a curve {angle} to the left", "walk a curve {angle} to the right"]
  relax: go limp
  shutdown: power off

# The parts of {axes}.
axes:
  roll: [" {angle} over to the right", " {angle} over to the left"]
  pitch: [" {angle} down", " {angle} up"]
  yaw: [" {angle} to the left", " {angle} to the right"]

levels: {-1: slow, 0: normal, 1: fast}

# One, then any other number.
units:
  metres: ["{n} metre", "{n} metres"]
  centimetres: ["{n} centimetre", "{n} centimetres"]
  degrees: ["{n} degree", "{n} degrees"]
  seconds: ["{n} second", "{n} seconds"]

joins: {steps: ", then ", axes: " and", list: ", ", sentences: " "}

# The answer to "what can you do" names the first few that this robot has.
offers:
  sit: sit
  stand_up: stand up
  stand_down: lie down
  walk: walk
  turn: turn around
  hello: wave
  greet: say hello
  dance1: dance
  dance: dance
  stretch: stretch
  nod: nod
  bow: bow
  heart: draw a heart
  roulade: do a forward roll

withheld:
  move: That would have no end. Give me a distance or an angle.
  switch_joystick: That could disable the remote.
  continuous_gait: That would have no end.
  wallow: I could crush what I carry.
  left_flip: I'd land where I'm not facing.
  back_flip: I'd land where I'm not facing.
  relax: I'd collapse.
  shutdown: Only my button could switch me on again.

# A result is its outcome, then its rule.
outcomes:
  refused: I can't do that.
  unconfirmed: Cancelled.
  stopped: Cancelled.
  failed: That didn't work.
  unknown: I can't tell whether that worked.

rules:
  allowed: No rule objects.
  confirmed: You said yes.
  consequential: It needs your say-so.
  high_risk: High-risk tricks are switched off.
  proposed: It was only my guess.
  always_confirm: I'm set to ask every time.
  substitute: I could only offer something else.
  allow_list: It isn't on my list of allowed actions.
  arguments: That amount is outside my limits.
  unavailable: This robot isn't equipped for it.
  plan_length: I can't take that many steps in one command.
  distance: It's more movement than I'm allowed in one go.
  duration: It would take too long.
  latched: I'm locked for safety until someone resets me.
  state_unknown: I have no fresh readings from my body.
  busy: I'm still in the middle of a move.
  manual: Someone else has the controls.
  lifted: I've been picked up.
  fallen: I've fallen over.
  tilt: My body is tilted too much.
  temperature: My motors are too hot.
  battery_critical: My battery is nearly flat.
  battery_low: My battery is too low for it.
  posture: I'm not in a position for it.
  fence: It goes outside my area.
  superseded: I was interrupted after you asked.
  expired: It reached me too late.
  declined: I didn't get a yes.
  no_answer: Nobody answered in time.
  new_command: A new command replaced it.
  state_changed: Things changed before you answered.
  stop: ""
  emergency_stop: I'm locked for safety until someone resets me.
  uninterruptible: I can't interrupt this move, so I'm finishing it. Nothing follows it.
  still_moving: I'm still moving.
  takeover: Someone took the controls.
  input_lost: I lost contact with you.
  odometry_jump: I lost track of where I am.
  step_failed: My body didn't show that move as asked.
  step_timeout: I never saw the move end.
  shutdown: I'm shutting down.
  contract: The goal's limits leave that out.
  goal: A goal needs your say-so.
  no_goal: That goal is over.
  blind: I have no live range data, so I won't walk by myself.
  obstacle: Something is in my way.
  step_budget: I used up the goal's steps.
  time_budget: The goal ran out of time.
  distance_budget: I used up the goal's distance.
  model_budget: I used up the goal's model calls.
  given_up: I gave up the goal.

postures:
  standing: I'm standing.
  sitting: I'm sitting.
  lying: I'm lying down.
  fallen: I've fallen over.
  busy: I'm in the middle of a move.
  unknown: I can't tell my posture.

lines:
  repeated: "{action} {n} times"
  accepted: "Okay, I'll {plan}."
  understood: "You want me to {plan}."
  ask: "Shall I {plan}?"
  ask_substitute: "I can't {action} now. Shall I {plan} instead?"
  ask_high_risk: "This one is risky. Shall I {plan}? Please answer by keyboard or button."
  ask_remember: "Shall I remember “{text}”?"
  ask_forget: "Shall I forget “{text}”?"
  ask_forget_all: "Shall I forget everything I remember, {n} in all?"
  done: Done.
  progress: "I did {done} of {steps} steps."
  at_rest: I'm at rest.
  stop_understood: You want me to come to rest.
  stop_unseen: I can't tell whether my body has come to rest.
  unable: "I can't {action}."
  other_robot: This robot isn't built for it.
  cannot: I can't do that with this body.
  not_heard: I did not catch that.
  not_understood: I didn't understand that.
  not_moving: I didn't take that as an order to move.
  too_long: That's too long for me. Please say it in fewer words.
  no_question: I have no question open.
  nothing_to_repeat: I have nothing to repeat.
  which_way: I don't know which way you mean.
  gate_lost: I've lost contact with my safety check.
  model_failed: My language model didn't answer. Plain commands still work.
  model_invented: I couldn't find a move of mine for that.
  no_claim: I haven't made a move for that.
  abilities: "I can {list}, and more."
  time: "It's {hour12}:{minute:02d} {half}."
  morning: AM
  afternoon: PM
  battery: "My battery is at {percent} percent."
  limp: My motors are off.
  remembered: I'll remember that.
  remember_what: What should I remember? Please say it in one sentence.
  recalled: "You told me: {list}"
  quoted: "“{text}”"
  nothing_recalled: I don't remember anything about that.
  forgotten: "I've forgotten “{text}”."
  forgotten_all: I've forgotten everything.
  forget_which: "{n} memories fit that. Please be more exact."
  memory_failed: I couldn't use my memory.

# A model that is only talking has moved nothing. A sentence of its that matches one of these
# regular expressions is dropped. {moves} stands for the next entry.
claims:
  - (?:\b(?:i|im|ill|ive|id|we|lets|let me|watch me|here i)\b(?:(?!\b(?:can|cant|cannot|could|not|never|wont|dont|didnt|havent|you|like|love)\b)[^.!?,]){0,30}?)\b{moves}\b
  - ^\W*(?:(?:okay|ok|sure|alright|right|now|there|yes)\W+)*(?={moves}\b)\w+(?:ing|ed|s)\b
  - ^\W*(?:(?:okay|ok|sure|alright|all|its|thats|there|yes)\W+)*(?:done|on it|on my way|will do|right away|here goes|here i (?:go|come)|there you go|ta da|confirmed)\b
  - '[*(\[][^*)\]]*\b{moves}\b'
moves: >-
  (?:s[ia]t|seated|stand|stood|l(?:ie|ay|ying)|got up|get(?:ting)? up|walk|step|turn|spin|spun|mov|danc|wav|bow|
  stretch|wiggl|wag|flip|jump|pounc|roll|kick|nod|shak|shook|tilt|grab|pick|fetch|bring|brought|carr(?:y|ie)|
  open|clos|follow|approach|com(?:e|ing) (?:over|to you)|head(?:ing|ed)|look(?:ing|ed)? (?:left|right|up|down)|
  perform|execut|stop|halt)(?:[tpngbd]?(?:ing|ed)|e?s|e|d)?
