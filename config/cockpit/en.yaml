# The cockpit's words in English. ja.yaml and zh.yaml have the same keys.
# The rules are explained with the robot's own words, from ../replies.

page:
  stop: Stop
  emergency: Emergency stop
  latched: The emergency stop is latched.
  reset: Reset
  stop_unsent: The stop could not be sent. Use the robot's own remote.
  offline: Not connected. Trying again…
  no_gate: The safety compiler is silent, so the robot is halted.
  not_driving: Driving was refused.
  simulated: Simulated
  real: Real robot
  health: Health
  language: Language
  view: The robot in 3D
  no_scene: This browser cannot draw the 3D view. Everything else works.
  shoulder: Follow
  eye: Robot's eye
  record: Record
  camera: Camera
  no_picture: Waiting for the camera…
  pop_out: Open the camera in its own window
  joystick: Joystick
  actions: Actions
  welcome: Talk to your robot
  try: Type or speak in English, 日本語 or 中文.
  placeholder: Tell the robot what to do
  send: Send
  speak: Hold the button while you speak
  insecure: The browser allows its microphone only on localhost or over HTTPS.
  unheard: Your speech was not sent.
  go_ahead: Go ahead with this?
  yes_answer: "Yes"
  no_answer: "No"
  token: Enter this robot's access token
  wrong_token: That is not the token.
  enter: Open the cockpit
  keys_typing: Typing. Press Esc to drive with the keys.
  keys_live: The keys are live.
  key_forward: Ahead
  key_back: Back
  key_turn: Turn
  key_strafe: Strafe
  key_look: Look
  key_centre: Centre
  key_rise: Rise
  key_kick: Kick
  key_log: Log
  key_view: View

examples: [Sit down, Turn left, "What can you do?"]
robots: {go2: Go2, duck: Microduck}
lamps: {link: Link, safety: Safety, microphone: Microphone, model: Model, camera: Camera, voice: Voice}
levels: {good: Well, warn: Warning, bad: Fault, silent: Silent, absent: Not running, "off": "Off"}
groups: {posture: Posture, move: Move, trick: Tricks}

# And each readiness but the usual one.
postures:
  standing: Standing
  sitting: Sitting
  lying: Lying
  fallen: Fallen
  busy: Moving
  unknown: Unknown
  locked: locked
  limp: limp
  lifted: lifted

kinds:
  typed: Typed
  spoken: Heard
  button: Button
  key: By hand
  stop: Stop
  emergency: Emergency stop
  unattended: The page was left, so it stopped the robot
  state: State
  goal: Step of a goal
  program: Request
routes: {stop: Stop word, phrase: Phrase, similar: Similar meaning, model: Model, none: Not understood}
verdicts: {accepted: Accepted, ask: Asked, refused: Refused}
outcomes:
  done: Done
  answered: Answered
  refused: Not done
  unconfirmed: Unconfirmed
  stopped: Stopped
  failed: Failed
  unknown: Unknown
  took_over: Took over
times: {hearing: Hear, understanding: Understand, judging: Judge, acting: Act}

# A pair is for a positive amount, then a negative one. An action not named here shows its name.
actions:
  sit: Sit
  stand_up: Stand up
  walk: [Forward, Back]
  strafe: [Step left, Step right]
  turn: [Turn left, Turn right]
  # Go2
  balance_stand: Balance
  stand_down: Lie down
  rise_sit: Get up
  damp: Go soft
  recovery_stand: Recover
  hello: Wave
  stretch: Stretch
  dance1: Dance 1
  dance2: Dance 2
  scrape: Bow
  wiggle_hips: Wiggle
  heart: Heart
  euler: [Lean right, Lean left]
  pose: Pose
  speed_level: [Fast gait, Slow gait]
  front_flip: Front flip
  front_jump: Jump
  front_pounce: Pounce
  # Duck
  nod: Nod
  shake: Shake
  tilt: Tilt
  look_left: Look left
  look_right: Look right
  look_up: Look up
  look_down: Look down
  recenter: Look ahead
  greet: Greet
  bow: Bow
  happy: Happy
  thinking: Thinking
  confused: Confused
  dance: Dance
  sad: Sad
  angry: Angry
  surprised: Surprised
  scared: Scared
  sleepy: Sleepy
  excited: Excited
  proud: Proud
  shy: Shy
  gaze: [Gaze left, Gaze right]
  quack: Quack
  grab: Peck
  kick_left: Kick left
  kick_right: Kick right
  roulade: Roll
  arc: [Curve left, Curve right]
