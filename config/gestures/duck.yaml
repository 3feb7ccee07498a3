# The Microduck's gestures. A keyframe is held for `seconds`, and what it leaves out is neutral.
#
#   neck, down, left, tilt   the head, in radians (up to 1.1, 1.1, 1.4 and 0.31 either way)
#   rise                     the body's height, in metres (-0.025 to 0.01)
#   lean, stoop              the body's roll and pitch, in radians (up to 0.26 either way)
#   beak                     0 closed, 1 open
#   sound                    alarm, greet, inquire, peck, chirp or coo
#
# The duck smooths every command over 0.2 s, so a keyframe lasts at least 0.25 s. Every gesture
# uses the head, because not every walking policy follows the body's pose.
# A gesture ends at neutral, unless it `stays`.

nod:
  summary: Nod yes.
  repeat: 2
  frames:
    - {seconds: 0.35, down: 0.45}
    - {seconds: 0.35, down: -0.15}

shake:
  summary: Shake the head for no.
  repeat: 2
  frames:
    - {seconds: 0.35, left: 0.55}
    - {seconds: 0.35, left: -0.55}

tilt:
  summary: Tilt the head to one side.
  frames:
    - {seconds: 1.2, tilt: 0.3}

look_left:
  summary: Look to its left.
  stays: true
  frames:
    - {seconds: 0.7, left: 0.9}

look_right:
  summary: Look to its right.
  stays: true
  frames:
    - {seconds: 0.7, left: -0.9}

look_up:
  summary: Look up.
  stays: true
  frames:
    - {seconds: 0.7, down: -0.6}

look_down:
  summary: Look down.
  stays: true
  frames:
    - {seconds: 0.7, down: 0.6}

recenter:
  summary: Look straight ahead again.
  frames:
    - {seconds: 0.3}

greet:
  summary: Say hello with a chirp and a wag of the head.
  frames:
    - {seconds: 0.45, down: -0.35, beak: 0.8, sound: greet}
    - {seconds: 0.35, down: -0.2, tilt: 0.28, left: 0.2}
    - {seconds: 0.35, down: -0.2, tilt: -0.28, left: -0.2}
    - {seconds: 0.4, down: 0.35}

bow:
  summary: Bow.
  frames:
    - {seconds: 0.35, down: -0.15}
    - {seconds: 1.2, down: 0.7, stoop: 0.22, rise: -0.012}

happy:
  summary: Show happiness with a bouncy sway.
  repeat: 2
  frames:
    - {seconds: 0.4, down: -0.3, tilt: 0.25, rise: 0.008, beak: 0.7, sound: chirp}
    - {seconds: 0.4, down: -0.2, tilt: -0.25, rise: -0.012}

thinking:
  summary: Look up and aside, as if thinking.
  frames:
    - {seconds: 1.1, down: -0.4, left: 0.45, tilt: 0.2, sound: coo}
    - {seconds: 0.9, down: -0.4, left: -0.3, tilt: -0.12}

confused:
  summary: Tilt the head one way and the other, puzzled.
  frames:
    - {seconds: 0.7, tilt: 0.3, left: 0.2, sound: inquire}
    - {seconds: 0.7, tilt: -0.3, left: -0.2}
    - {seconds: 0.5, tilt: 0.3, down: -0.15, beak: 0.3}

dance:
  summary: Dance on the spot.
  repeat: 2
  frames:
    - {seconds: 0.4, left: 0.5, tilt: 0.25, lean: 0.15, beak: 0.6, sound: chirp}
    - {seconds: 0.4, down: 0.3, rise: -0.02}
    - {seconds: 0.4, left: -0.5, tilt: -0.25, lean: -0.15}
    - {seconds: 0.4, down: 0.3, rise: -0.02}
    - {seconds: 0.4, down: -0.35, rise: 0.008, beak: 0.6}
    - {seconds: 0.4, down: 0.3, rise: -0.02}

sad:
  summary: Hang the head sadly.
  frames:
    - {seconds: 0.5, down: 0.3, sound: coo}
    - {seconds: 0.9, down: 0.7, rise: -0.018, stoop: 0.1}
    - {seconds: 0.7, down: 0.7, left: 0.25, rise: -0.018, stoop: 0.1}
    - {seconds: 0.7, down: 0.7, left: -0.25, rise: -0.018, stoop: 0.1}

angry:
  summary: Lean in and snap the beak angrily.
  frames:
    - {seconds: 0.5, down: 0.25, stoop: 0.18, beak: 1.0, sound: alarm}
    - {seconds: 0.25, down: 0.3, left: 0.35, stoop: 0.18}
    - {seconds: 0.25, down: 0.3, left: -0.35, stoop: 0.18, beak: 1.0}
    - {seconds: 0.25, down: 0.3, left: 0.35, stoop: 0.18}
    - {seconds: 0.5, down: 0.35, stoop: 0.18, sound: peck}

surprised:
  summary: Start back with the beak wide open.
  frames:
    - {seconds: 1.0, down: -0.5, rise: 0.01, stoop: -0.12, beak: 1.0, sound: inquire}
    - {seconds: 0.4, down: -0.2, beak: 0.4}

scared:
  summary: Cower and glance around in fright.
  frames:
    - {seconds: 0.5, down: 0.45, rise: -0.025, beak: 0.6, sound: alarm}
    - {seconds: 0.3, down: 0.3, left: 0.7, rise: -0.025}
    - {seconds: 0.3, down: 0.3, left: -0.7, rise: -0.025}
    - {seconds: 0.7, down: 0.6, rise: -0.025}

sleepy:
  summary: Yawn and nod off.
  frames:
    - {seconds: 1.0, down: -0.4, beak: 1.0, sound: coo}
    - {seconds: 0.6, down: 0.25, tilt: 0.1, rise: -0.008}
    - {seconds: 0.8, down: 0.6, tilt: 0.2, rise: -0.018}
    - {seconds: 0.3, down: 0.05}
    - {seconds: 1.0, down: 0.7, tilt: 0.25, rise: -0.022}

excited:
  summary: Bob up and down with excitement.
  repeat: 3
  frames:
    - {seconds: 0.3, down: -0.4, rise: 0.01, beak: 0.9, sound: chirp}
    - {seconds: 0.3, down: 0.2, rise: -0.02}

proud:
  summary: Stand tall with the beak in the air.
  frames:
    - {seconds: 0.7, down: -0.5, rise: 0.01, stoop: -0.1, sound: greet}
    - {seconds: 0.7, down: -0.5, left: 0.45, rise: 0.01, stoop: -0.1}
    - {seconds: 0.7, down: -0.5, left: -0.45, rise: 0.01, stoop: -0.1}

shy:
  summary: Turn the head away shyly, then peek back.
  frames:
    - {seconds: 1.0, down: 0.5, left: -0.8, tilt: -0.2, rise: -0.012, sound: coo}
    - {seconds: 0.5, down: 0.2, left: -0.25, tilt: -0.25, rise: -0.012}
    - {seconds: 0.7, down: 0.55, left: -0.8, tilt: -0.2, rise: -0.012}
