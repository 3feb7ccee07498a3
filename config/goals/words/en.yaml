# How goals are asked for and reported in English. ja.yaml and zh.yaml have the same keys.
# Patterns are regular expressions, matched on lower-case text without punctuation.

before: '(?:(?:hey|ok|okay|now|so|please|robot|just|(?:can|could|would|will) you|i (?:want|need) you to|id like you to|lets|try (?:to|and)|go(?: and)?) )*'
after: '(?: (?:please|now|for me|thanks|thank you|will you))*'
target: '(?:(?:the|that|this|a|an|your|my) )?(?:{colour} )?{kind}'

# By shipped goal. `see` needs no goal, and `open` hands its words to a model.
orders:
  see: |
    what (?:do|can) you see(?: (?:right now|there|here|ahead|in front of you))?
    what(?:s| is) (?:ahead|in front of you|in view)
    what are you (?:seeing|looking at)
    (?:tell me|describe|say) what you (?:can )?see
    describe (?:the (?:scene|view)|whats in front of you)
    (?:do|can) you see (?:anything|{target})
    (?:see|take a look)
  find-and-kick: |
    (?:find|locate|look for|search for|go(?: over| up)? to|walk(?: over| up)? to|approach|chase) {target}(?: and| then| and then)? (?:kick it|give it a kick)
    (?:find and kick|go (?:and )?kick|kick) {target}
  go-to: |
    (?:go|walk|move|head|come|get)(?: over| up)? (?:to|towards?) {target}
    approach {target}
    (?:find|look for) {target}(?: and| then| and then)? (?:(?:go|walk)(?: over| up)? to|approach) it
  find: |
    (?:find|locate|look for|search for|look around for) {target}
  look-around: |
    (?:look|have a look|take a look) a?round(?: (?:you|the room))?(?: and (?:tell me what you see|report(?: back)?))?
    (?:scan|survey) the (?:room|area)
    what(?:s| is) around you
  explore: |
    explore(?: (?:a (?:bit|little)|around|(?:the|this) (?:room|area|place)|your surroundings))?(?: and (?:tell me what you (?:find|see)|report(?: back)?))?
  open: |
    (?:new goal|your goal is to) .+

# Each name's pattern, then how it is said.
colours:
  red: [red, red]
  orange: [orange, orange]
  yellow: [yellow, yellow]
  green: [green, green]
  blue: [blue, blue]
  purple: [purple|violet, purple]
kinds:
  ball: ["(?:foot|soccer )?ball", ball]
  box: [box|block|cube, box]
  cylinder: [cylinder|can|tube|post|pole, cylinder]
  object: [object|thing|one, thing]

# Orders that a datasheet may rule out, wherever they occur.
needs:
  arms: '\b(?:(?:carry|fetch|bring|lift|pick up|hand|hold|throw|pour|open|close|shut|wash|fold|tidy|deliver|put|pass)(?: me| us)? (?:this|that|these|those|the|my|an?|some|\d)|pick \w+(?: \w+)? up\b|(?:carry|bring|fetch) it\b|get me (?:the|my|an?|some)\b|make (?:me )?(?:an? |some )?(?:coffee|tea|dinner|sandwich))'
  stairs: '\b(?:(?:up|down)stairs|stairs|staircase|ladder|(?:climb|jump|get)(?: up)? (?:on|onto) the)\b'
  flight: '\b(?:fly|swim)\b'

actions:
  walk: walk
  strafe: step sideways
  turn: turn
  arc: turn
  gaze: move my head
  euler: tilt my body
  kick_left: kick
  kick_right: kick

lines:
  name: "{colour} {kind}"
  some: "a {name}"
  list: ", "
  title: "The goal is to {goal}."
  quoted_title: "The goal is “{goal}”."
  limits: "I may {actions}, for at most {seconds} seconds, {metres} metres and {steps} steps."
  only_look: look
  model_calls: "Model calls: at most {n}."
  still_asks: "I'll still ask before I {actions}."
  ask: Shall I start?
  started: Okay, I'm starting.
  doubt: I'm not sure that I can do this.
  sighting: "{name} {distance} {side}"
  metres: "{n} metres"
  ahead: ahead
  left: to my left
  right: to my right
  looked: "I see {list}."
  surveyed: "I found {list}."
  nothing: I see no ball, and nothing in a vivid colour.
  nothing_known: I see nothing that I know.
  seen: "I found {list}."
  reached: "I'm at the {target}."
  kicked: "I kicked the {target}, and saw that it moved."
  acted: Done.
  not_found: "I couldn't find the {target}."
  not_reached: "I couldn't get to the {target}."
  not_a_ball: I only kick balls.
  not_kicked: "I couldn't get the {target} to move."
  not_done: I didn't see the goal met.
  no_camera: I can't get a picture that I can use.
  bad_file: That goal's file has a mistake in it.
  needs_model: That goal needs a language model, and I have none.
  arms: I have no arms.
  payload: "I can bear {n} kilograms at most."
  speed: "I go {n} metres a second at most."
  step_height: "I can step up {n} centimetres at most."
  flight: I can only walk.
  body: This robot isn't built for it.
  target: I can only pick out balls and vivid colours.
