# English. docs/phrases.md explains the sections and the template syntax.
version: 1
language: en

rules:
  your: your|ur|that|those|the
  size: little|lil|wee|quick|small|short|nice|big|good|great|cute|deep|long|polite|proper|fun|funny|silly|cool|best|friendly|tiny|brief|lovely|pretty|real|really|respectful|gentle|slow|full|huge|loud|graceful|formal|morning|old|sweet|fancy|little bit of|bit of [a]
  a: (a|an|another|one|one more|your|ur|that|the|some|those) [<size>] [<size>]
  us: me|us|yall|the whole (class|family|room)|ladies and gentlemen|you all|all of us|all of them|everyone|everybody|them|him|her|(the|our|my|these|those|all the|this|that) [nice|new|lovely|little|dear] (guest[s]|friend[s]|kid[s]|children|people|audience|crowd|visitor[s]|camera|class|folks|family|boys|girls|baby|team|students|viewers|fans|guys|grandkids|wife|husband|son|daughter|neighbo[u]r[s]|mom|mum|dad|lady|ladies|man|gentleman|gentlemen|judges|teacher[s]|doctor|nurse[s]|residents|pupils|customer[s]|parents|mother|father|sister|brother|aunt|uncle|grandson|granddaughter|grandchildren|grandmother|grandfather|grandma|grandpa|boss|colleague[s]|coworker[s]|classmates|niece|nephew|cousin[s]|boy|girl|little ones)|grandma|grandpa|granny|gran|nana|nan|grandad|granddad|auntie|uncle|mommy|mummy|daddy|mama|papa|mom|mum|dad
  do: do|perform|give [<us>]|show [<us>] [off]|make|take|have|try|throw|pull [off]|execute|(lets|let me|let us) (see|have|hear)|(i|we) (want|need|wanna|would like|would love) [to] (see|hear)|(id|wed) (like|love) to (see|hear)|(can|could|may) (i|we) (see|get|have|hear)|how about|what about|[its] time for|gimme|i want|id like|bust out|bust|hit|drop|throw down|whip out|go for|go into|start|play|run|(do|perform|make) (me|us)|throw (up|me|us)|break into|treat <us> to|hit (me|us) with|flash [<us>]|demonstrate|(id|i would) love
  an_act: "[<do>] [<a>]|<do> <size>|quick|big|little"
  at_us: (at|to|for|towards|toward|with) <us>
  floor: on the (floor|ground|spot)|to the (floor|ground)|there|here|right (there|here)|where you are
  head: "[<your>] [little] head"
  paw: "[<your>|a|one] [little|front] (paw[s]|hand[s]|leg|arm|wing[s])"
  rear: "[<your>] [little|cute] (hip[s]|butt|bum|bottom|booty|tail|rear [end]|behind|backside|tush|bootie|thing|ass)"
  act: act [like (youre|you are)]|look|be|get|seem|pretend (to be|youre|you are|that youre|that you are)|show [<us>] [that] (youre|you are)|show [<us>] how|show <us> how you (look|act) when (youre|you are)|(imitate|act out|mime) [being]|show <us>|do|play|feel|act as if (youre|you are|you were)
  very: very|really|so|super|all|a bit|a little|extra|totally|real|too|pretty|absolutely|just|quite|so so|kind of|kinda|completely|incredibly|such|truly|literally|honestly|seriously|actually|super duper|freaking|stinking|way too|insanely|ridiculously|hella|dead|proper|well|plumb|plum|awful|awfully|mighty|terribly|dreadfully|utterly|downright|darn|darned|dang|damn|bloody|flat out|bone|ever so|extremely|thoroughly|unbelievably|wicked|crazy|mega|rather|a tad|so very|just about|sure
  face: one|face|look|expression|gesture|pose|move|emote|act|animation|reaction|side|impression
  show: show [<us>] [some|your|a little]|express [some|your]
  youre: youre|you are|your|ur|u r|you look|youre looking|arent you|you seem|you must be|youve been|you have been
  pet: boy|girl|dog|doggy|doggie|doggo|pup|puppy|robot|bot|duck|ducky|duckie|duckling|bird|buddy|one|thing|guy|fella|lad|cutie|friend
  praise: good|great|cute|adorable|clever|smart|awesome|amazing|brilliant|lovely|sweet|beautiful|pretty|wonderful|fantastic|precious|perfect|cool|handsome|excellent|incredible|best|cutest|smartest|sweetest|goodest|greatest|gorgeous|talented|fabulous|marvel[l]ous|terrific|splendid|charming|delightful|lovable|nice|well behaved|obedient|super|cleverest|coolest|prettiest|bestest|impressive|darling
  tired: tired|exhausted|worn out|beat|knackered|wiped [out]|pooped|drained|weary|shattered|dead tired|tuckered out|spent|fatigued|done in|drained|bushed|zonked|dog tired|out of energy|burnt out|burned out|wrecked|tuckered|worn to a frazzle|whacked|cream crackered|done for|dead on my feet|running on empty|run ragged|gassed|fried|plumb tuckered
  toward: "[over|off] [to|towards|toward|on] [the|your]"
  side: side|hand side|direction
  flip: flip|somersault|salto|summersault
  leg: foot|leg|one

openings: |
  (can|could|would|will|may|wont|cant|couldnt) (you|u|ya) [not mind|possibly|maybe|perhaps|be able to|be so kind as to|be kind enough to|be willing to|like to|care to]
  (would|do) you mind
  (would you|could you|can you) be (a dear|so kind|a good <pet>) and
  be a (dear|good <pet>) and
  (do you think|i wonder if|i was wondering if|im wondering if|any chance|is there any chance|see if|lets see if|maybe|perhaps|id appreciate it if|i would appreciate it if|id love it if|i would love it if|id like it if|it would be (great|nice|good) if|itd be (great|nice|good) if) you (could|can|would|might)
  (i|we) [really|just] (want|need|would like|would love|wanna see|want to see|would like to see|would love to see|am asking|order|command) (you|u) [to]
  (id|wed) [really] (like|love) [to see] you [to]
  (im|i am) (asking|telling|gonna need|going to need) you to
  (is it|would it be) (possible|ok|okay|alright) for you to
  (is it|would it be) possible to
  (you know what|tell you what|heres an idea|one more thing)
  [do you] (want to|wanna)
  you (can|may) now
  you (should|must|need to|have to|gotta|better|had better)
  youd better
  (you,|you there|now you|you just|you [go] ahead and)
  mind
  care to
  why (dont you|not)
  (how|what) about [you|we]
  (lets|let us|let me|can i|can we|could i) (see|have|watch) you
  (lets|let us|shall we)
  show <us> how (you|to) [can]
  [its] time [for you] to
  (try|attempt) [to|and]
  (start|begin) [off|out] [to|by|with]
  do
  (i|we) (think|reckon) (you should|its time [for you] to)
  (your job is|the next thing is|all you have to do is|what i want you to do is) [to]
  (finish|end) [off|up] (by|with)
  (go|come) and
  go [right] (ahead|on) [and]
  do (me|us) a favo[u]r [and]
  feel free to
  (make sure|be sure) (to|you)
  i said
  i told you to
  (hey|hi|hello|hey there|hi there|yo|oi|howdy|good morning|morning|excuse me|pardon me|listen [up]|attention)
  (look|right|here|thanks|thank you|great|good|nice|perfect|cool|fine|awesome|excellent|wow),
  (man|dang|damn|honestly|seriously|literally|aight|ayo|bruh|oh man)
  (ok|okay|k|okey dokey|righto|righty|right then|now then|anyway|ooh|alright|all right|alrighty|so|well|yes|yeah|yep|sure|but|maybe|perhaps|simply|only|come on|cmon)
  (youre|you are) (in (my|the) way|blocking (me|the (door|way|tv)))
  (we won [the (game|match)]|i passed [my exam|the (exam|test)]|i got the job|its (my birthday|friday|morning|late)|good news|im bored|i feel like it),
  (the musics (on|playing)|the music is (on|playing)|heres the music|(this is|its) (my|our) [favo[u]rite] song|i love this song|(ive|weve) been (walking|on (my|our) feet|working) all day)
  do (one thing|the needful and)
  (we have|weve got) (guests|visitors|company),
  ((our|the|my) (guests|friends|visitors) are here|someones here),

closings: |
  for (me|us|<us>) [please]
  (thanks|thank you|thx|ty|cheers|ta) [a lot|so much|very much]
  (will|would|wont|can|could) (you|ya|u)
  if (you (can|could|would|will|please|like|dont mind|wouldnt mind|do not mind)|possible|thats (ok|okay|alright))
  (when|whenever) (you can|youre ready|you are ready|you get a chance)
  (ok|okay|alright|all right|yeah|eh|huh),
  (,right?|,go [on|go],)
  ,(show (me|us)|lets see [it]|let me see|try it|give it a (try|go|shot)),
  (right now|right away|at once|immediately|already|asap|straight away|this instant|real quick|for now|this time|too|as well|next|last|afterward[s]|after that|at the end|to finish)
  (a (while|moment|minute|sec|second|spell)|i guess|i think|i suppose|then,|if you could,|for (a|the) (photo|picture|camera|video)|for fun|theres a (love|dear|good lad)|love|na,|yaar|lah|innit|why dont you|like you mean it|like a (pro|champ))
  for a (bit|while|moment|minute|sec|second|little [while|bit]|spell|change)
  [thats a|theres a|like a] good <pet>
  (on the spot|in place|where you (are|stand)|in a row|or so|from (here|there)|come on|cmon|lets go|i said|i mean|i meant)

asides: |
  (please|pls|plz|plez|pleas|pwease|pleeease|pretty please|kindly|just|now|um|umm|ummm|uh|uhh|er|erm|hmm|hm|ah|oh|ooh|aw|aww|awww|eh|phew|whew|ugh|oof|man,|gosh|boy oh boy|haha|lol|yay|omg|oh my [god|gosh|goodness]|goodness|oh dear|geez|jeez|wow|mm|mmm|uhm|ahem|ehm)
  (like|you know|kinda|sort of|basically)
  (slowly|quickly|carefully|gently|nicely|politely|quietly|quick|fast|nice and (slow|easy|slowly)|hurry [up] [and]|very slowly|really slowly)
  [my|little|mr|mister] (robot|biddable|go2|go two|unitree|microduck|micro duck|robo dog|robot dog|doggy|doggie|doggo|pup|puppy|ducky|duckie|duckling|buddy|bud|pal|mate|boy|girl|dude|sweetie|sweetheart|dear|darling|honey|little (one|guy|fella|dog|duck)|friend|sleepy head|lazy bones|champ|big guy|fella|bro|sir|kiddo|cutie|pooch|bot|love,|baby|chief|sugar|hon|hun|sweet pea|pet,|lad|lass|luv|old (boy|girl|chap|friend|pal)|partner|boss|man,|babe|pumpkin|poppet|chum|son,|rascal|you (rascal|cutie|silly (thing|goose)|lazy (thing|dog)))
  (mister|missy|little (miss|lady|man|buddy|fellow)|young (man|lady|fella|fellow)|maam|madam|buster|sport,|sonny|fellow,|big (boy|girl|fella)|sweetness|sweetie pie|honey bun|sunshine|darlin|dearie|duckie poo|lovey|my (man|love|lovely)|old (fella|fellow|man|buddy)|amigo|homie|bruv|fam|captain|soldier|trooper|munchkin|peanut|tiger,|pardner)
  (dog|duck),
  ,(dog|duck)
  (hey|yo|ok|okay|oi|come on|mr|little) (dog|duck)

links:
  then: |
    [and] (then|after that|afterward[s]|next|finally|lastly|also|second|secondly|third|after which|following that)
    (plus|followed by|and after,)
    [and] (when|once|after) (youre|you are|thats|that is|you have|youve) (done|finished) [with that|that]
  and: (and|&)
  again: (again|once more|one more time|once again|some more)
  first: (first [of all|off]|firstly|to (start|begin) [with],|for starters)
  was_first: (first|beforehand|first though)
  before: |
    before [you] [do]
    prior to
  after: |
    after [you|youve|you have] [finish|finished|are done|do]
    after youre done
    (once|when|as soon as) (youve|you have|you finish|youre done|you are done|youre finished) [finished|done|with]
    (once|as soon as) you
  but_first: |
    but (first|before that|before you do [that])
    [and] before that
  correction: |
    (no|nope|nah) [no] [no],
    (or|but) (actually|no,|wait)
    no (scratch that|never mind|make (it|that)|not that)
    (actually|i mean|i meant|sorry|oops|whoops|or rather|rather,|scratch that|strike that|make (it|that)|on second thought[s]|correction|my bad|never mind|nevermind|forget (that|it)|i changed my mind|ive changed my mind|change of plan[s]|better yet|or better|thats wrong|not that)
    [no] (wait|hang on|hold on) [no]
    (no|oh no) (actually|sorry|i mean|i meant)
    (oh|um|uh|er|ah) no,
  not: |
    (dont|do not|not|instead of|rather than|no need to|forget [about]|skip|never mind|dont bother [with|to])
  instead: instead

actions:
  sit: |
    sit [back|right|on|yourself|yourself back|your (butt|bum|bottom)] [down] [<floor>]
    (take|have|grab) a seat
    (be|get) seated
    sit on (<your> (butt|bum|bottom|haunches|hind legs))
    <do> <a> sit [down]
    (get|go) (in|into|to) [a|the] (sit|sitting|seated) [position|posture|pose]
    (assume|take) (a|the) (sitting|seated) (position|posture)
    (park|plant|plop) (it|yourself|<your> (butt|bum|bottom|rear|behind)) [down]
    (butt|bum|bottom) (down|on the (floor|ground))
    go sit [down]
    (pull up a (chair|seat)|take a pew|sit (nicely|pretty|a spell|like a good <pet>))
  sit < stand_down: |
    take (a|the) (load|weight) off [your (feet|legs|paws)]
    (take|have|get) [a|some] [little|quick|short|wee|good|well earned|bit of a] (break|rest|breather)
    [go] (rest [up|your (legs|feet|paws)]|relax|chill [out]|take it easy|take five|put your feet up)
    (plonk|plop|plunk|settle|set) [yourself] down [<floor>]
    (make yourself (comfortable|comfy)|get (comfy|comfortable)|rest (your|those) [weary|tired|little] (legs|feet|paws|bones))
  stand_down | sit: |
    [go] (lie|lay) [back|yourself|right|on] (down|flat) [flat] [<floor>|on your (belly|stomach|tummy|front)]
    (lie|lay) (<floor>|on your (belly|stomach|tummy|front))
    get [back] (down|low) [low] [<floor>]
    (get|go|drop) [down|flat] (on|to|onto) (the (floor|ground)|your (belly|stomach|tummy))
    down (boy|girl|dog|doggy|you go)
    ,down [please|now],
    (stand down|crouch [down] [low]|hunker down|go prone|get prone|drop down|belly down|hit the (deck|floor)|lower (yourself|your body) [down] [<floor>]|squat [down])
    belly (on|to) the (floor|ground)
    (take|have) a [little] lie down
    (flop [down]|sprawl [out]|go flat|get flat|flatten [yourself] [out]|all the way down|down (on|to) the (floor|ground))
    (get|go) (in|into|to) [a|the] (lying|prone|down) [down] (position|posture)
  stand_down | sleepy: |
    go to (sleep|bed)
    (take|have) a [little|quick|short] (nap|snooze)
    get some sleep
    ([its] time for (bed|a nap|sleep)|[its] (bed|nap|sleepy) time)
    ,sleep,
    (hit the (hay|sack)|off to (bed|sleep) [with you]|get some shut eye|nap time|lights out,)
  stand_up: |
    stand [(back|right|on) up|up] [straight|tall|nice and tall] [again]
    get [back|yourself|on|right] up [off the (floor|ground)|from the (floor|ground)]
    [get|stand] [back] [up] (on|to|onto) (your (feet|paws|legs)|all fours)
    get off the (floor|ground)
    (rise [up]|arise|rise and shine|wake up|wakey wakey|upsy daisy|rise to your feet|stand upright|get upright)
    up (you (get|go|come)|boy|girl|and at (em|them))
    ,up [up] [please|now],
    (get|go|return) [back] (in|into|to) [a|the] standing [position|posture]
    (hop|jump|spring) [up] to your feet
    (get|stand) up (from|off) there
    (up we go|upsie daisy|get off your (butt|bum|belly)|(nap|break|rest) (time is|times|is) over|breaks over)
  rise_sit | stand_up: |
    (get up|stand up|rise [up]|stand|get out) (from|of|out of) [<a>] (sit|sitting|seat|seated) [position|posture]
    rise sit
  balance_stand | stand_up: |
    [<an_act>|enter|switch to|get into] [a] balance[d] (stand|stance|mode)
    (balance [yourself]|steady yourself|(find|keep|get) your balance|stand (in balance|balanced|steady|and balance)|unlock your (joints|legs))
  recovery_stand | stand_up: |
    [<an_act>] recovery [stand]
    recover [yourself|your (stance|footing)] [from (the|your|that|a) fall]
    (right yourself|pick yourself [back] up|self right|flip yourself (back over|upright))
    get [back] up (from|after) (the|your|that|a) fall
  damp | relax: |
    (damp|damping|dampen) [mode|[your|the] (motors|joints)]
    (enter|go into|switch to|go to|activate) (damp|damping) [mode]
    go (limp|soft|floppy|slack)
    (relax|loosen|release|soften) (your|the|all [your]) (motors|joints)
  hello | greet: |
    [<an_act>] wave [<paw>] [hello|hi|goodbye|bye] [<at_us>]
    wave with <paw>
    (say|wave) (hello|hi|hey|howdy|good morning|goodbye|bye [bye]) [<at_us>]
    greet [<us>|yourself]
    <an_act> greeting [<at_us>]
    <do> <a> (hello|hi) [wave]
    (welcome <us>|tell <us> (hello|hi))
    wave [<paw>] (and|to) (say (hello|hi|goodbye|bye)|greet <us>) [<at_us>]
    (say (hello|hi)|greet <us>) (and wave|with a [<size>] wave|by wave)
    (wave [<paw>] back|wave (good morning|good night)|give <us> a (hello|greeting|warm welcome))
  hello: |
    (shake (hands|my hand|paws)|[<an_act>] (handshake|high five)|(give [me|us]|gimme) (<paw>|five)|,paw,|(raise|lift) (a|your) paw)
  stretch: |
    [<an_act>] stretch [it|yourself|<your> (legs|body|back|limbs|muscles)] [out]
    stretch out <your> (legs|body|back|limbs)
    (limber up|loosen up|do (some|your) (stretches|stretching|yoga) [routine|exercises]|[do] [a|the] downward dog)
    give <your> (legs|body|back|muscles|limbs) a [<size>] stretch
  dance1/dance2 | dance: |
    [<an_act>] [happy|victory] (dance|boogie|jig) [move[s]|routine|number] [<at_us>|around|away]
    (bust|break) (a move|out (some|your) [dance] moves|some moves|it down)
    (show [<us>] [off]|lets see|let me see|do) (your|some|those) [best|sweet|cool] (moves|dancing)
    (get (your groove on|groovy|funky|jiggy [with it]|dancing)|groove|boogie down|cut a rug|hit the dance floor|throw some shapes|[its] (dance|party) time|lets party)
    (get your boogie on|show <us> what youve got on the dance floor|dance (it out|your heart out|to (the|this) (music|beat|song))|shake a tail feather|let loose|have a bop)
  dance1 | dance: |
    [<do>] [the|your] (dance [routine] [number|no] (1|one)|(first|1st) dance [routine])
  dance2 | dance: |
    [<do>] [the|your] (dance [routine] [number|no] (2|two)|(second|2nd|other) dance [routine])
    [<do>] a different dance
  scrape | bow: |
    [<an_act>] (bow|curtsy|curtsey) [down] [<at_us>|before <us>]
    bow <head> [<at_us>]
    (pay your respects|show [<us>] some respect)
    (take|give) (your|a final|one last) bow
    (thank|greet) <us> with a bow
  scrape: |
    [<an_act>] scrape
    (beg|[<an_act>] new year[s] (greeting|bow))
  wiggle_hips: |
    (wiggle|shake|wag|sway|swing|waggle|move|wriggle|twist|swivel) <rear> [<at_us>|around|from side to side|side to side]
    [<an_act>] [hip|butt|tail|booty|bum] (wiggle[s]|waggle|shimmy|twerk|wag)
    [<an_act>] (hip|butt|booty) shake
    (shake|wiggle) it
    give <rear> a [<size>] (wag|wiggle|shake|waggle)
    (get|lets see) <rear> (wiggling|wagging|shaking|moving)
  heart: |
    (<do>|draw [<us>]|send [<us>]|form|sign) [<a>] [finger|love|hand|paw] heart[s] [hands|shape|sign|gesture|symbol|pose|thing|trick|move] [with <paw>] [<at_us>]
    ,[finger|love] heart [shape|sign|gesture|symbol|hands|pose] [please],
    [a] heart (shape|sign|gesture|symbol)
    (a|another|one) [<size>] heart [<at_us>]
    (heart|love heart) (<at_us>|with <paw>)
  heart | happy: |
    (show|send|give) [<us>] (some|your|a little) (love|affection) [with a heart]
    (show me|tell me) [that|how much] you love me
    blow [<us>] a kiss
  pose: |
    [<an_act>] pose [for (a|the|my) (photo|picture|camera|pic|selfie)|<at_us>]
    (strike|hold|hit) <a> pose [for (a|the|my) (photo|picture|camera|pic)]
    say cheese
  euler roll=-0.3: |
    (lean|tilt|tip) [your body|yourself] <toward> left [<side>]
  euler roll=0.3: |
    (lean|tilt|tip) [your body|yourself] <toward> right [<side>]
  euler pitch=0.3: |
    (lean|tilt|tip|pitch) [your body|yourself] (forward[s]|down)
    nose down
  euler pitch=-0.3: |
    (lean|tilt|tip|pitch) [your body|yourself] (back|backward[s]|up)
    nose up
  euler roll=0.3 | tilt: |
    (tilt|lean) your body [to (the|one) side|sideways]
  speed_level level=1: |
    (speed up|[go|walk|move] faster|pick up the pace|(increase|raise) [your|the] speed)
    [switch to|use|go to] (fast|high speed) mode
    (set|switch|change) [your|the] speed [level] to (fast|high|max|maximum)
  speed_level level=-1: |
    (slow down|[go|walk|move] slower|(decrease|reduce|lower) [your|the] speed)
    [switch to|use|go to] (slow|low speed) mode
    (set|switch|change) [your|the] speed [level] to (slow|low|min|minimum)
  speed_level level=0: |
    [[go] back to|switch to|use|return to] (normal|regular|default|medium) speed
    (set|switch|change) [your|the] speed [level] [back] to (normal|medium|default)
  front_flip: |
    [<an_act>] (front|forward) <flip> [forward[s]]
    <do> <a> flip [forward[s]]
    (flip forward[s]|,flip,)
  front_flip | roulade: |
    [<an_act>] (somersault|summersault) [forward[s]]
  front_jump: |
    [<an_act>] [front|forward] (jump|leap|hop) [forward[s]|ahead|up,]
  front_pounce: |
    [<an_act>] [front|forward] (pounce|lunge) [forward[s]|ahead]
  back_flip: |
    [<an_act>] (back|backward[s]) <flip>
    [<an_act>] <flip> (back|backward[s])
  left_flip: |
    [<an_act>] (left|side|sideways) <flip>
    [<an_act>] <flip> (<toward> left|sideways)
  wallow: |
    (roll (over|around|on (your back|the (floor|ground)))|wallow)
  continuous_gait: |
    [enable|start|switch to|turn on] continuous gait [mode]
    (march|walk|step) (in place|on the spot)
  switch_joystick: |
    (switch|disable|enable|toggle) [off|on|to] [the|your] joystick [mode|control]
  shutdown: |
    (shut [yourself] (down|off)|power [yourself] (off|down)|(turn|switch) yourself off)
  nod: |
    [<an_act>] [head] nod [<head>] [yes|in agreement|up and down] [<at_us>]
    (bob <head>|(move|shake) <head> (up and down|yes)|say yes with <head>)
    give <head> a [<size>] nod
    nod [<head>] (if|to show) you (understand|agree|can hear me|hear me)
  shake: |
    shake <head> [no|left and right|from side to side|side to side|in disagreement] [<at_us>]
    [<an_act>] head shake
    (give <head> a shake|say no with <head>|shake no|,shake,)
  tilt: |
    (tilt|cock|tip|lean) <head> [to (the|one) side|sideways|a bit to the side] [<at_us>]
    [<an_act>] [curious] head tilt
    (,tilt,|<act> [<very>] curious)
  recenter: |
    (re center|re centre|center|centre|straighten|reset|level) [out] (<head>|your (gaze|neck|view))
    (re center|re centre|eyes (front|forward|ahead)|head straight,|face (forward[s]|[the] front|straight [ahead]))
    [bring|put|return|move|turn] <head> [back] (to|in) [the] (center|centre|middle|neutral|normal|front) [position]
    look [back] (to|at|in) the (center|centre|middle)
    look back (to the front|forward|straight [ahead]|ahead)
  look_up | euler pitch=-0.3: |
    ((raise|lift) [up] <head> [up]|tilt <head> (up|back)|,(head|chin) up)
    look [up] (at|to|towards|toward) the (sky|ceiling)
  look_down | euler pitch=0.3: |
    ((lower|drop) <head> [down]|(tilt|put) <head> down|,head down)
    look [down] (at|to|towards|toward) (the (floor|ground)|your feet)
  gaze yaw=0.6 pitch=-0.4: (look|gaze|glance) (up [and] <toward> left|<toward> (upper|top) left)
  gaze yaw=-0.6 pitch=-0.4: (look|gaze|glance) (up [and] <toward> right|<toward> (upper|top) right)
  gaze yaw=0.6 pitch=0.4: (look|gaze|glance) (down [and] <toward> left|<toward> (lower|bottom) left)
  gaze yaw=-0.6 pitch=0.4: (look|gaze|glance) (down [and] <toward> right|<toward> (lower|bottom) right)
  happy: |
    <act> [<very>] (happy|glad|cheerful|joyful|pleased|delighted) [you are]
    [<an_act>] (happy|joyful|cheerful) (<face>|wiggle|bounce)
    (<show> (happiness|joy)|[<an_act>] (celebration|smile)|celebrate|cheer up|rejoice)
  excited: |
    <act> [<very>] (excited|hyped [up]|pumped [up]|thrilled|enthusiastic) [you are]
    ([<an_act>] excited (<face>|bounce|wiggle)|<show> (excitement|enthusiasm)|bounce (up and down|with excitement)|,cheer,)
  thinking: |
    <act> [<very>] (thoughtful|pensive|thinking [hard]|deep in thought|lost in thought)
    look (like|as if) (youre|you are) (thinking [hard]|deep in thought)
    ([<an_act>] (thinking|thoughtful) <face>|pretend to think|ponder|have a think|,think [hard],|put on your thinking (cap|face))
  confused: |
    <act> [<very>] (confused|puzzled|baffled|perplexed|bewildered) [you are]
    ([<an_act>] (confused|puzzled) <face>|<show> confusion)
  sad: |
    <act> [<very>] (sad|unhappy|gloomy|miserable|depressed|disappointed|dejected|heartbroken) [you are]
    ([<an_act>] (sad|unhappy) <face>|<show> sadness|[pretend to] (cry|sulk|mope)|hang <head>)
  angry: |
    <act> [<very>] (angry|mad|furious|grumpy|cross|annoyed) [you are]
    ([<an_act>] (angry|mad|grumpy) <face>|<show> (anger|rage)|throw a [little] (tantrum|fit))
  surprised: |
    <act> [<very>] (surprised|shocked|startled|amazed|astonished) [you are]
    ([<an_act>] (surprised|shocked|startled) <face>|<show> (surprise|shock)|gasp)
  scared: |
    <act> [<very>] (scared|afraid|frightened|terrified|fearful|nervous|spooked) [you are]
    ([<an_act>] (scared|frightened) <face>|<show> fear|cower|tremble)
  sleepy: |
    <act> [<very>] (sleepy|drowsy|tired) [you are]
    ([<an_act>] (sleepy|tired) <face>|[<an_act>] yawn|(nod|doze) off|pretend to (sleep|be asleep|fall asleep))
  proud: |
    <act> [<very>] (proud|smug|confident) [of yourself|you are]
    ([<an_act>] (proud|smug) <face>|<show> pride|puff (out|up) your chest|puff your chest (out|up)|stand [tall and] proud)
  shy: |
    <act> [<very>] (shy|bashful|embarrassed|coy|timid) [you are]
    ([<an_act>] (shy|bashful|embarrassed) <face>|<show> shyness|blush)
  quack: |
    [<an_act>|say|go|let out <a>] (quack [quack]|chirp) [<at_us>|like a duck]
    (make|do) [<a>] [duck] (noise|sound)
    let me hear (you|a|your) quack
  grab: |
    (grab [it|that|this|something]|pick (it|that|this|something) up|pick up (that|this|something)) [(from|off) the (floor|ground)] [with your (beak|bill|mouth)]
    (peck [[at] the (ground|floor)]|<do> <a> (grab|peck|ground pick)|ground pick|pick up,)
  kick_left: |
    [<an_act>] kick [it|the ball] (with|using) [<your>] left [<leg>]
    [<an_act>] (kick <toward> left [<leg>]|left [foot|leg|footed] kick)
    use <your> left <leg> (to|and) kick [it|the ball]
  kick_right: |
    [<an_act>] kick [it|the ball] (with|using) [<your>] right [<leg>]
    [<an_act>] (kick <toward> right [<leg>]|right [foot|leg|footed] kick)
    use <your> right <leg> (to|and) kick [it|the ball]
    (<do> <a> kick|(kick|boot) (the ball|that ball|it)|give (it|the ball) a kick|kick,)
  roulade: |
    [<an_act>] (roulade|(forward|front) roll|tumble|roly poly)
    (roll forward[s]|do <a> roll)

remarks:
  hello | greet: |
    (hello|hi|hey there|hiya|howdy|greetings|good (morning|afternoon|evening|day)|morning|hallo|hullo|heya|gday|good day|ahoy|ello|evening|afternoon|top of the morning|namaste|whats up|sup) [there|everyone|to you]
    ([its] (nice|good|great|pleased|lovely) to (meet|see) you [again]|im (home|back)|i am home|long time no see)
    (goodbye|bye [bye]|see (you|ya) [later|soon|tomorrow])
  heart | happy: |
    [<youre>] [<very>] [<very>] (cute|adorable|precious)
    <youre> [<very>] [<very>] [the] <praise> [today|ever]
    [<youre>|what|whos|who is|thats|theres] [such|just|really] [a|an|the|my] [<very>] <praise> [little] (boy|girl|dog|doggy|doggie|doggo|pup|puppy|robot|bot|duck|ducky|duckie|duckling|bird|lad|pooch|fella) [ever|you are|in the world]
    (<youre>|what|such) [such] (a|my) [little] (cutie [pie]|sweetheart|star|genius|legend|darling|best friend|favo[u]rite)
    (i|we) [really|just] (love|adore|like) (you|ya) [so much|a lot|very much]
    (love you|well done|(good|great|nice|excellent|amazing|awesome|fantastic) (job|work)|bravo|atta (boy|girl)|way to go|nicely done|good on (you|ya)|nice one|good (lad|lass)|youre a keeper|you nailed it|you make me [so] happy|i (missed|miss) you|you did (great|well|a (great|good) job)|you rock|(im|i am) [so] proud of you|how (cute|adorable))
    that was [<very>] (great|awesome|amazing|brilliant|fantastic|wonderful|perfect|adorable|cute)
    <youre> [such|just] (a|an|the|my|one) [<very>] <praise> [little] <pet> [ever|in the world]
  sit: |
    (im|i am|i feel|im feeling|im getting|were|we are|<youre>) [<very>] [<very>] <tired> [today|out]
    (so tired|what a (long|tiring|exhausting) day|(its|it has|it) been a long day|long day,|my (feet|legs) (hurt|are killing me|are [so] (tired|sore))|i need a (break|rest)|you (deserve|need|could use|have earned) a (break|rest)|youve earned a (break|rest))
  happy: |
    (hooray|hurray|hurrah|woo hoo|woohoo|yippee|yahoo,|hip hip hooray|we won [the (game|match)]|we did it|i passed (my|the) (exam|test)|i got the job)
  stand_down | sleepy: |
    (good night|night night|nighty night|sweet dreams|sleep (well|tight))
    (im|i am|<youre>) [<very>] sleepy

parts:
  go: (go|move|step|head|proceed|travel|drive|get moving|come|scoot|creep|shift|keep (going|moving)|continue) [yourself]
  walk: (walk|waddle|march|trot|stroll|advance|amble|toddle|pad|stride|wander|tiptoe|keep walking|mosey|saunter|plod|trundle) [on]
  go little: (inch|edge|nudge|budge) [yourself]
  go 1 step: |
    [take|make|do] (a|another|one more) [single|small|little|big|tiny|quick|short|baby] step
    (take|make) one (single|small|little|big|tiny) step
  go forward: ((come|step|move|go|walk|head|scoot|scooch|shuffle) [on] (forward[s]|ahead)|(move|scoot|scooch) up|keep (going|walking) straight)
  go back: |
    (back [it|yourself] [on|right] (up|off|away)|(scoot|scooch|shuffle|shimmy|slide|roll) [on] back|give me some (space|room)|reverse|retreat|(move|go|scoot) back up)
  strafe: |
    (strafe|side step|slide|shuffle|sidle|crab [walk]|scooch|scootch|skooch|scoot over|move over|shift over|budge (over|up)|shove over|step (aside|over)|sideways|laterally)
    (take|do) a side step
  turn: |
    (turn|rotate|pivot|swivel|veer|yaw|swing|bear) [yourself|your body]
    (make|take|do) a [quick|sharp] turn
  turn left: |
    (make|take|do|hang) a [quick|sharp|hard] left [hand] [turn]
    ([a] left turn|[turn (to|and)] face <toward> left|left face)
  turn right: |
    (make|take|do|hang) a [quick|sharp|hard] right [hand] [turn]
    ([a] right turn|[turn (to|and)] face <toward> right|right face)
  turn back: |
    (turn [yourself] [back] (around|round|about)|about (face|turn)|[make|do] a u turn|turn your back [to me|on me])
    [turn [around] (and|to)] face (the (other|opposite) (way|direction)|backward[s]|away [from me]|behind you)
  turn left 180 degree: turn (around|round) <toward> left[wards]
  turn right 180 degree: turn (around|round) (to [the|your] right|rightwards)
  spin: |
    (spin|twirl|whirl|pirouette) [yourself] [around|round|all the way around]
    <do> <a> [complete] (spin|twirl|pirouette)
    (turn|rotate) (all the way|completely|fully) (around|round)
    (spin|turn|go) (round and round|around and around)
    ((spin|turn|go) [around|round] in (a [full|complete] circle|circles)|chase your tail)
  turn 180 degree: |
    (do|make|pull|give me) a (180|one eighty|half turn) [turn]
    (turn|spin|rotate) half way [around|round]
  turn 360 degree: |
    (do|make|pull|give me) (a|one) [full|complete] (360|three sixty) [turn [around]|spin]
    [do|make|give me] (a|one) (full|complete|whole) (turn|circle|rotation|revolution)
  turn 90 degree: |
    [do|make|take|give me] (a|one) quarter turn
    quarter turn
  180 degree: "[by] (a|one) half turn"
  90 degree: "[by] (a|one) (quarter turn|right angle)"
  360 degree: (all the way [around|round]|[in] a [full|complete] circle)
  look: |
    (look|glance|gaze|peek|(take|have) a [quick] (look|peek|glance))
    (turn|point|move|swivel|rotate) <head>
  forward: |
    [straight] (forward[s]|ahead|onward[s]|frontward[s])
    (straight [on]|to the front|in front [of you]|in a straight line)
  back: "[straight] (back|backward[s]|in reverse|to the (back|rear))"
  left: |
    <toward> left [<side>]
    leftward[s]
  right: |
    <toward> right [<side>]
    rightward[s]
  spin left: (spin|twirl) [around] (counter|anti) clockwise
  up: (up|upward[s])
  down: (down|downward[s])
  little: |
    [by] [just] (a|a little|a tiny|a wee|a teeny) (bit|tad|touch|smidge|smidgen|hair) [more|further]
    (a little [more|further]|slightly|a (little|short) (way[s]|distance)|somewhat|a fraction)
  1 time: once
  2 time: twice
  3 time: thrice

numbers:
  0: zero
  1: (one|a|an|another|a single|one more)
  2: (two|a couple [of]|couple [of])
  3: (three|a few|several)
  4: four
  5: five
  6: six
  7: seven
  8: eight
  9: nine
  10: ten
  11: eleven
  12: twelve
  13: thirteen
  14: fourteen
  15: fifteen
  16: sixteen
  17: seventeen
  18: eighteen
  19: nineteen
  20: twenty
  30: thirty
  40: (forty|fourty)
  50: fifty
  60: sixty
  70: seventy
  80: eighty
  90: ninety
  100: hundred [and]
  1000: thousand [and]
  0.5: "[a|one] half [of] [a|an]"
  0.25: "[a|one] quarter [of] [a|an]"
  0.75: three quarter[s] [of] [a|an]
  0.333333: (a|one) third [of] [a|an]
  point: point
and_half: and (a|one) half
units:
  metre: "[more|full|whole|of a] (m|meter[s]|metre[s])"
  kilometre: (km|kilometer[s]|kilometre[s])
  centimetre: "[more] (cm[s]|centimeter[s]|centimetre[s])"
  millimetre: (mm|millimeter[s]|millimetre[s])
  yard: (yd[s]|yard[s])
  foot: "[more|of a] (ft|foot|feet)"
  inch: "[more] (inch|inches|in,)"
  step: "[more] [small|little|big|tiny|baby|short|side] (step[s]|pace[s])"
  degree: "[more] (°|deg|degree[s])"
  radian: (rad[s]|radian[s])
  circle: (of a [full] (turn|circle)|(full|complete|whole) turn[s]|[full|complete|whole] (circle[s]|rotation[s]|revolution[s]))
  second: (s|sec[s]|second[s])
  time: "[more] (time[s]|x)"

intents:
  time: |
    [tell me|do you know|know] what time (is it|it is) [right now]
    (whats|what is|tell me|do you (have|know)|have you got|got|give me) the [current] time
    ,[current] time [check],
  status: |
    [whats|what is|hows|how is|check|tell me|report|give me|show me] [your|the|a] [current] (status [report|update|check]|battery [level|status|life|percentage|charge|doing]|charge level|power level)
    how much (battery|charge|power|juice) [life] [do you have|have you got|is|is there|you have|you got] [left|remaining]
    (is your battery (low|ok|okay|full|charged)|are you (charged|ok|okay|alright|low on battery)|do you need (charging|to charge|a charge)|whats your (state|posture))
    are you (sitting|standing|lying) [down|up]
  abilities: |
    [tell me] what [else|all|things|tricks|moves|actions|kind of (things|tricks)] (can you|you can|are you able to|do you know how to) do
    what (tricks|commands|moves|actions) do you (know|have|understand|support)
    (what are|list|tell me) [all] your (abilities|skills|tricks|commands|capabilities|actions)
    (what can i (say|ask [you]|tell you) [to do]|what are you capable of|,help,)
  again: |
    [do (it|that|the same [thing]|that one)] (again|once more|one more time|once again)
    (repeat [that|it|the last (one|move|action|command)]|encore|same again|one more|another one)
  other_way: |
    [go|turn|do it|try] [in] [the] (other|opposite) (way|direction|side) [around|round]
    wrong (way|direction)

# Each line is `expression => replacement`, applied in order before matching. `_` is a space.
rewrites: |
  \b(before|after|about|mind|try|start|begin|by|of|than|done|finish|finished|to) (sit|step|nod|spin|get|hop|flip|wag|grab)[tpdngb]ing\b => \1 \2
  \b(before|after|about|mind|try|start|begin|by|of|than|done|finish|finished|prior to) (danc|wav|mov|hav|pos|shak|wiggl|tak|mak|giv|straf|rotat|pounc|strik|rais|slid)ing\b => \1 \2e
  \b(before|after|about|mind|try|by|of|than|done|finished) lying\b => \1 lie
  \b(before|after|about|mind|try|start|begin|by|of|than|done|finish|finished|prior to) (stand|walk|turn|stretch|bow|look|go|do|say|jump|kick|back|lay|greet|quack|tilt|show|act|draw)ing\b => \1 \2
  \b((?:after|once|when) (?:youve|you have)) sat\b => \1 sit
  \b((?:after|once|when) (?:youve|you have)) stood\b => \1 stand
  \b((?:after|once|when) (?:youve|you have)) (danc|wav|mov|pos)ed\b => \1 \2e
  \b((?:after|once|when) (?:youve|you have)) (walk|turn|stretch|bow|look|quack|nod)d?ed\b => \1 \2
  \b(?:once|when) (?:youre|you are) (?:up|standing(?: up)?|on your feet)\b => after you stand up
  \bgo (?:right )?ahead\b(?! (?:by |about |for )?(?:\d|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe|thir|fif|forty|half|an inch|a (?:bit|little|step|met|foot|yard|few|couple|tad|touch))(?!\S* (?:steps?|paces?|feet|foot|inches|met\w+|degrees) (?:to (?:the|your) )?(?:back|left|right))) => okay,
  \b(?:(?:by|for|through) )?(?:(?:about|around|roughly|approximately|almost|nearly|exactly|maybe|like|precisely) )+(?<!turn around )(?<!spin around )(?<!how about )(?<!what about )(?=\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twe|thir|fif|forty|half|a (?:met|foot|yard|half|quarter|hundred|step)|an inch)) =>
  \b(?:by|for|through|a distance of) (?=-?\.?\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twe|thir|fif|forty|half|another|a (?:met|foot|yard|half|quarter|hundred|step|few|couple)|an inch)) =>
  \btake (?=(?:\w+ ){1,4}(?:steps?|paces?)\b)(?!a (?:\w+ )?step\b)(?!a (?:bow|seat)) => move_
  \b(?:make|take|do) an? (?=(?:\w+[ -]){1,4}degrees? (?:left |right )?(?:turn|rotation))((?:\w+[ -]){1,4}degrees? (?:left |right )?)\w+ => turn \1
  \b(?:do|give me|give us|take|perform|show me|make) (\d+|two|three|four|five|a couple of|a few) (?:\w+ )??(bow|wave|nod|quack|spin|heart|jump|hop|dance|front flip|flip|kick|wiggle|twirl|stretch)e?s\b => do a \2 \1 times
  ^((?:\w+,? )?)you (?:can|may) (?=(?:sit|stand up|lie|lay|get up|rest|relax|(?:take|have) (?:a )?(?:seat|break|rest))\b)(?!.*\?) => \1
  \b(?:give me|gimme) (?=(?:\S+ ){1,3}(?:(?:centi)?met(?:er|re)s?|c?m|feet|foot|inches|steps) (?:forward|back|to the|left|right)) => move_
  ^((?:instead of|rather than|dont) \w+(?: \w+)?) just\b => \1, just
  (?<=\d),(?=\d\d?\b) => .
  \b(look \w+,? (?:no,|sorry,|i mean,?|(?:and,? )?then|and|actually,?)) (up|down)\b => \1 look \2
  \b(\d) 1/2\b => \1.5
  \b(?:one|1) and a quarter\b => 1.25
  \s?-+>\s? => , then_
  \bturn right (now|away|here|there)\b => turn right
  \b(?:in (?:a|the) )?(?:counter|anti)[ -]?clockwise(?: direction)?\b|\bccw\b => leftwards
  \b(?:in (?:a|the) )?clockwise(?: direction)?\b => rightwards
  \bturn a?round (?=\d+ ?(?:deg|°)|to the (?:left|right) \d) => spin_
  \b(sit|down|up|left|right|forwards?|back|backwards?|dance|wave|stand|bow|stretch|meters?|metres?|degrees|nod) no (?=(?:lie|stand|sit|turn|left|right|go|walk|back|forward|wave|bow|dance|stretch|look|shake)\b) => \1, no,_
  (?:(?<=\d)|\b(feet|foot|inch|inches|yards?|(?:centi)?met(?:er|re)s?|c?m|steps?|paces?|degrees|seconds?|times|once|twice|one|two|three|four|five|six|ten|\w+ty|forwards?|back|backwards?|left|right)),? (?:no|nope|nah) (?=(?:just |only )?(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|\w+ty|half|once|twice|a (?:foot|yard|met\w+))\b)) => \1, no,_
  ,? but (?!first|before)((?:\w+ ){1,6})first(?: though| please)?\W*$ => , but first \1
  \bx ?(\d+)$ => \1 times
  \b((?:sit|lie|lay|seat)\b(?: down| back)?(?: there| here)?),? (?:and |to |for )?(?:rest(?: up)?|relax|chill(?: out)?|take it easy|(?:take|have|get) (?:a|some) (?:little |quick |short )?(?:rest|break|breather|load off)|a rest)\b => \1
  \bstep ((?:to (?:the |your )?)?\w+ \w+) times\b => move \1 steps
  \b(a|the) ((?:\w+ )?wiggle) dance\b => \1 \2
  \b(?:turn|move) your head (?:and|to) (?=look) =>
  \b(turn|spin|go|move|step|come|walk|look|get|stretch) right (?=a?round\b|back (?:up|around)|ahead\b|up\b|down\b|out\b) => \1_
  \b(left|right|up|down|sideways|forwards?|back|backwards?|around) right (?:here|there|now|away)\b => \1
  ^((?:\w+,? )?)right now,? (?=\w) => \1
  (?<=\w) (actually no|no actually|no wait|wait no) (?=\w) => , actually,_
  ^((?:\w+, |(?:now|ok|okay|then|please|hey|robot|alright|and) )?)you (?=(?:sit|stand up|lie|lay|get|go|turn|come|take|give|show)\b)(?!.*\?) => \1
  (?<=[a-z])([a-z])\1{2,} => \1

# What a recogniser writes for words of the same sound.
sounds_like: |
  \b(?:write|rite|wright)\b => right
  \b(?:bough|bao|bau)\b => bow
  \bwaive\b => wave
  \bhart\b => heart
  \b(?:lye|ly|lai) down\b => lie down
  \b(?:foreword|for word|four word|for ward) => forward
  \bback words?\b => backward
  \b(?:to|too) (?=met|feet|steps|times|inches|yards|centim) => two_
  \b(?:for|fore) (?=met|feet|steps|times|inches|yards|centim) => four_
  \bwon (?=met|foot|step|time) => one_
  \bate (?=met|feet|steps|times|inches|centim) => eight_
  \bfeat\b => feet
  \bdance (?:too|to)\b(?! \w) => dance two
  \b(?:tern|turned)(?= (?:left|right)$) => turn
  \byoure (?=head|hips|tail|paw|left|right|feet) => your_
  \bsay high\b => say hi
  \b(?:quak|kwak)\b => quack
  \b(?:gnawed|knod)\b => nod
  (?<=forward )role\b|(?<=front )role\b|\brole(?= (?:over|forwards?)\b) => roll
  \btale\b => tail
  \bstraif\b => strafe
  \bstand (?:app|op)\b => stand up
  \bsit (?:dawn|doun)\b => sit down
  \blight down\b|\bline down\b => lie down
  \bmeat ?ers?\b => meters
  \bpo[ou]r\b|\bpore\b => paw
  \bbe a deer\b => be a dear

# Applied to spoken text only. A clipped "stop" can be heard as one of these, so they are dropped.
heard_as: |
  ^(?:up|hop)\W*$ =>

# No phrase matches a text that has one of these.
never: |
  \b(?:do|would|will) you (?:just )?like (?:a|an|the|my|\w+\W*$)|\bdo you (?!want|wanna|mind|think|know|have|need|re[mc])|^back then|\babout the \w+\W*$
  ^(?:you|u) (?:look|seem|feel|act|get) (?:\w+ )*(?:happy|sad|angry|mad|confused|puzzled|scared|surprised|excited|proud|shy|nervous|thoughtful|curious|grumpy)\W*$
  ^(?:the|that|your|those) (?:\w+ )?\w+\W*$(?<!way)(?<!side)(?<!direction)(?<!dance)(?<!status)(?<!battery)
  ^(?:going|moving) forward\b|^(?:looking|look) forward to\b
  \bcome (?:on |right |straight )?back\b(?! (?:up|\d|a |one|two|three|half))|\bmind the\b|^like (?:an? )?\w+\W*$|^you just \w+(?: \w+)?\?|^cry baby
  ^(?:so|oh|wow|aw+|ah|ooh|huh),? (?:so )?you (?:can |just |do )?(?:sit|stand|lie|lay|get|go|turn|come|take|give|show|rest|relax)\b
  \b(?:an?|the|your|some) (?:\w+ )?(?:jump|spin|wave|twirl|hop|kick|dance|bow|stretch|nod|quack|flip|heart) (?:dance|kick|jump|flip|wiggle|spin|stretch|hop|wave|bow)\W*$
  # This "back" means to where it was, not backwards.
  \b(?:turn|met(?:re|er)s?|m|cm|feet|foot|steps?|left|right)\b.*\b(?:and|then),? (?:(?:go|walk|come|turn) )?back(?: again)?\W*$|\bback.*\bwalk (?:another|one more)\b
  ^(?:march|straight|ahead|advance|balance|beg|think)[.?]*$
  ^(?:a|that|some) (?:lovely|great|good|nice|cute|pretty|cool|funny|sweet) \w+\W*$|^some dance|^(?:take|have a) heart\W*$

# These hold an action's words and mean something else.
idioms: |
  \bsit (?:tight|well with|this one out|it out|on (?:it|the fence)|ups?|in on|through|back and)\b|\bsit-ups?\b
  \bstand (?:up (?:for|to|comed|meeting)|for|corrected|out|a chance|to reason|by me|your ground)\b|\bstand-up\b|\bstandup\b
  \b(?:a (?:bit of a )?stretch|home stretch|stretch (?:the truth|of|goal|limo))\b(?<!do a stretch)(?<!have a stretch)
  \b(?:by heart|heart (?:attack|rate|of|is|goes)|my heart|take heart|change of heart)\b
  \b(?:jump (?:to conclusions|the gun|ship|start|the queue|in|on the)|flip (?:a coin|out|the|side|through|flops?))\b
  \b(?:turn (?:on|off|up|down|in|into|out|over a|it|the)|(?:my|your|their|his|her) turn)\b(?! (?:the )?(?:left|right|spot|place))
  \b(?:walk (?:me|us) through|walk the|walk in the park|step (?:up|down|by step|on it)|back (?:me|it|up (?:my|the|your))|backup)\b
  \b(?:look (?:up (?:the|a|how|what|to|my)|forward to|down on|into|after)|looking forward|move on|going forward|moving forward)\b
  \b(?:bow (?:out|tie|and arrow)|dance around the|(?:heat|new|sound|micro) ?waves?|make waves|pose (?:a|as)|kick (?:off|the bucket|back|in)|shake (?:a leg|it off|things)|milk ?shake|lie to|lay off|lay down the)\b

# Signs that an action is denied, reported or asked about, rather than asked for.
doubts: |
  \b(?:not|no|never|dont|doesnt|didnt|wont|cant|cannot|shouldnt|mustnt|isnt|arent|wasnt|neednt|without|avoid|refrain|neither|nor|forbid|forbidden|nobody|hate)\b
  \b(?:said|says|told|tells|asked|saw|seen|watched|heard|was|were|did|had|used to|yesterday|ago|earlier|last (?:night|week|time|year)|tomorrow|tonight|later|someday|always|usually|often|sometimes|every|likes|loves|word|means?|spell)\b
  \b(?:if|unless|whether|suppose|imagine|whenever|until|when)\b
  (?:^|[,.] )(?:so |and |but |hey |robot )*(?:what|whats|why(?! dont| not)|how(?! about)|hows|where|who|which|is|are|does|do (?:you|i|we|they|dogs|ducks|robots)|have you|has|should|am|can (?!you)|could (?!you)|will (?!you))\b
  \b(?:he|she|they|hes|shes|theyre|people|someone|everybody|my \w+|our \w+|the \w+) (?:\w+ )?(?:can|could|will|would|is|are|has|\w+s|\w+ed|sat|stood)\b
  ^(?:so,? |wow,? |well,? )?you (?!are|should|must|need|have to|could|did)
  (?:^|[,.] )(?:i|we|im|ill|ive|id)\b(?!.*\b(?:you|your|see)\b)
  \b(?:tell me about|explain|describe|define|translate|teach|know how|learn|about (?:a|the))\b
  \b(?:sat|stood|danced|waved|bowed|jumped|walked|turned|stretched|nodded|flipped|kicked|looked|sits|stands|dances|bows|jumps|walks|nods|quacks)\b
  ^(?:what a |such a )?(?:nice|good|great|lovely|beautiful|cool|awesome|bad|terrible) \w+\W*$|\bor\b|\blet me (?!see|hear)|\byou \w+ (?:well|badly|like)\b
  \b(?:aint|nah|naw|nope|couldnt|wouldnt|havent|hasnt|shant|darent|hardly|rather|less|fewer)\b

action_words: |
  \b(?:sit|sat\b|seat|stand|stood|lie\b|lying|lay|danc|wav[ei]|bow|stretch|jump|leap|hop|flip|pounc|walk|mov[ei]|turn|spin|rotat|step|straf|forward|back|left|right|heart|wiggl|wag|shak|nod|tilt|look|kick|quack|grab|roll|pos[ei]|greet|hello|sleep|get (?:up|down)|go\b|somersault|roulade|rest\b|damp|act\b|be (?:sad|happy|angry|shy|scared))

memory:
  remember: |
    (?:(?:hey|ok|okay|robot|please|(?:can|could|will|would) you),? )*(?:remember|memori[sz]e|keep in mind|make a note|note down|don't forget)(?: that| this[:,]|[:,])? (?!(?:to|when|what|where|who|how|me|anything|if)\b)(?P<topic>[^?]+?)(?:,? please)?
    (?:can|could|will|would) you (?:please )?remember that (?P<topic>.+)
  recall: |
    (?:(?:hey|ok|okay|robot|please),? )*what (?:do|can) you (?:remember|recall)(?: about (?P<topic>.+))?\??
    (?:(?:hey|ok|okay|robot|please),? )*what did i (?:tell you|say) about (?P<topic>.+)
    (?:(?:hey|ok|okay|robot|please),? )*(?:do you (?:remember|recall)|recall|remind me (?=wh))(?: about)? ?(?P<topic>.+)
    (?P<topic>(?:what|when|where|who)(?:'s| is| are) my (?:name|birthday|favou?rite .+))\??
  forget: |
    (?:(?:hey|ok|okay|robot|please|(?:can|could|will|would) you),? )*forget (?:that|what i (?:just )?(?:said|told you))\??
    (?:(?:hey|ok|okay|robot|please|(?:can|could|will|would) you),? )*(?:forget|(?:delete|erase) (?:the|your) memory)(?: what i (?:said|told you))?(?: about| that| of)? (?!(?:about )?it\b)(?P<topic>[^,]+?)(?:,? please)?
