# Examples for the similar-meaning tier, separated by | or a new line. Keys are those of `actions`
# in the phrase files. A text that is nearest to `nothing`, or to an action that is not routine on
# this robot, is passed on.
examples:
  sit: |
    sit down | please have a seat | park yourself | rest for a while | give your legs a rest | get off your feet | make yourself comfortable | settle onto your haunches | you deserve a rest | my legs are worn out | put your bottom on the floor
    座ってください | 腰を下ろして | 少し休みなさい | ひと息ついて | 休憩にしよう | 足を休めて
    请坐下 | 坐下来休息 | 歇一会儿吧 | 歇歇脚 | 喘口气吧
  stand_down | sit: |
    lie down | get flat on the floor | put your belly on the ground | get as low as you can | sprawl out on the floor | flop down
    横になってください | 床に伏せて | 体を低くして | お腹を床につけて
    躺下来 | 趴到地上 | 肚子贴地 | 把身体放低
  stand_down | sleepy: |
    go to sleep | time to go to bed | have a nap | get some shut-eye | call it a night
    寝なさい | もう寝る時間だよ | 去睡觉吧 | 该睡了 | 睡个午觉
  stand_up: |
    stand up | get on your feet | get off the floor | time to wake up | get yourself upright | up and about
    立ち上がってください | 起きなさい | 起きる時間だよ | 站起来 | 快起床 | 从地上起来
  hello | greet: |
    say hello | wave your hand | greet our visitors | welcome the guests | give a friendly greeting | hello, good to see you | introduce yourself with a wave | wave goodbye
    挨拶してください | 手を振ってください | お客さんを歓迎して | 打个招呼 | 挥手问好 | 欢迎客人
  stretch: |
    have a stretch | stretch your body | loosen your muscles | do some warm-up stretches | work out the stiffness
    ストレッチしてください | 体をほぐして | 背筋を伸ばして | 伸个懒腰 | 舒展一下身体 | 放松肌肉
  dance1/dance2 | dance: |
    do a dance | show us your dance moves | move to the music | get down and boogie | dance your heart out | put on a dance show | dance to the beat
    踊ってください | ダンスを見せて | 音楽に合わせて踊って | 跳个舞 | 展示你的舞姿 | 跟着音乐跳舞 | 随着节奏摇摆
  scrape | bow: |
    take a bow | bow politely to the audience | bow in thanks | greet with a bow
    お辞儀をしてください | 丁寧に頭を下げて | 鞠个躬 | 向观众鞠躬致谢
  wiggle_hips: |
    wiggle your hips | wag your tail | shake your bottom | お尻を振って | しっぽを振って | 扭屁股 | 摇尾巴
  heart: |
    make a heart shape | draw a heart for me | do the heart sign | ハートの形を作って | 比一个爱心 | 做个心形
  heart | happy: |
    show me your love | I love you so much | you are so cute | you are a wonderful dog | you did a great job | you are the best robot | you are very clever
    大好きだよ | 君は本当に可愛い | よく頑張ったね | 愛情を見せて | 你真可爱 | 我好爱你 | 你做得真棒 | 你真聪明 | 表达你的爱
  pose: |
    strike a pose | pose for a photo | pose like a model | ポーズをとって | 摆个姿势拍照
  nod: nod your head | nod in agreement | うなずいて | 点头表示同意
  shake: shake your head | shake your head to disagree | 首を横に振って | 摇头表示不同意
  tilt: tilt your head | put your head on one side | 首をかしげて | 歪一下脑袋
  happy: |
    act happy | show how happy you are | let's celebrate | 嬉しそうにして | 喜びを表現して | 表现得开心一点 | 庆祝一下
  excited: act excited | show your excitement | 興奮してみせて | 表现得很兴奋
  thinking: act as if deep in thought | make a thinking face | 考えるふりをして | 做出思考的样子
  confused: act confused | make a puzzled face | 困った顔をして | 做出困惑的表情
  sad: act sad | make a sad face | 悲しい顔をして | 做出伤心的表情
  angry: act angry | make an angry face | 怒った顔をして | 做出生气的表情
  surprised: act surprised | make a shocked face | 驚いた顔をして | 做出惊讶的表情
  scared: act scared | make a frightened face | 怖がるふりをして | 做出害怕的表情
  sleepy: act sleepy | do a big yawn | 眠そうな顔をして | 打个哈欠
  proud: act proud | make a proud face | 誇らしげにして | 做出骄傲的表情
  shy: act shy | make a bashful face | 恥ずかしがって | 做出害羞的表情
  quack: quack like a duck | make a duck sound | アヒルの鳴き声を出して | 学鸭子叫
  nothing: |
    walk | come here | follow me | go away | run | go home | move over | turn around | spin | jump | do a flip | roll over | play dead | kick | crawl | climb up | swim | fly | flap your wings | bark | fetch | do a handstand | stand on your hind legs | stand on one leg | do push-ups | clap your hands | shake your body | raise your arm | open your mouth | close your eyes | wink | look at me | look around | scratch yourself | kneel | hide | do a trick | do something | exercise
    sing a song | play some music | tell me a joke | tell me a story | take a photo | talk to me | be quiet | give me a hug | give me a kiss | give me a massage | play with me | help me | clean the room | make dinner | bring me a drink | open the door | wake me up | set an alarm | charge yourself | turn off | draw a picture | introduce yourself | wash your hands
    thank you | sorry | okay | welcome | you are welcome | how are you | happy birthday | congratulations | good luck | nice weather | that is interesting | that is funny | very good | have a nice day | a good dancer | a nice dance | a comfortable chair | the dog is cute | what a cute baby | I love pizza | I love music | I am hungry | I am sad | I am happy | I am angry | I am scared | I am bored | I am going to bed | you are stupid | you are slow | you are ugly | bad dog | you look sad | you look happy | you are funny | you are a robot | a large coffee with milk
    歩いて | こっちに来て | ついてきて | 走って | 回って | ジャンプして | 逆立ちして | 吠えて | 歌って | 音楽をかけて | 写真を撮って | 話をして | 静かにして | 抱きしめて | 手伝って | 掃除して | 遊ぼう | 拍手して | 目を閉じて | 飛んで | 泳いで | 起こして | 自己紹介して | 手を洗って
    ありがとう | ごめんね | 元気ですか | いい天気だね | お腹すいた | 面白いね | おめでとう | 悲しい | 嬉しい | 可愛い猫 | いいね | なるほど | ばか | いただきます | 頑張って | 眠れない
    走路 | 过来 | 跟我来 | 跑起来 | 转圈 | 跳起来 | 倒立 | 唱首歌 | 放音乐 | 拍张照 | 讲个笑话 | 安静 | 抱抱我 | 帮帮我 | 打扫房间 | 陪我玩 | 鼓掌 | 闭上眼睛 | 飞起来 | 叫醒我 | 介绍一下自己 | 洗手 | 做俯卧撑
    谢谢 | 对不起 | 你好吗 | 天气真好 | 我饿了 | 真有意思 | 生日快乐 | 好难过 | 好开心 | 可爱的猫 | 很好 | 你真笨 | 加油 | 真好吃

# Regular expressions over folded text. A side, an amount, a place, a thing or a second order is
# more than one example can stand for.
beyond: |
  \d|\b(?:left|right|forwards?|back(?:wards?)?|two|three|four|five|twice|times|then|and|before|after|while|until|but|instead)\b
  \b(?:on|onto|in|into|under|by|near|beside|behind|next to|over|from|at|up|down) (?:the|my|a|that|this|your|his|her|one) (?!floor|ground|feet|camera|audience|guests?|crowd|belly|haunches)
  \b(?:sit|stand|lie|wave|shake|stretch|tilt|wake|lay|rest|put|get|pick|raise|lower|draw) (?:the|my|this|that|a|him|her|me|it|them)\b(?! (?:heart|little|bit|while))
  [左右前後后]|[二三四五两]|てから|たら|それから|そして|ながら|[てで],?.*[^っ][てで](?<!みて)(?<!せて)(?<!げて)|然后|再|先|接着|一边|并
  (?:椅子|いす|そふぁ|べっど|机|てーぶる|膝|ひざ|隣|となり|横|そば|上|下|中)[にで](?!な)|片足|[二2]本足|[の]こと
  [在到].{1,4}[上下里边旁]|椅|沙发|床上|桌|把(?!身)|[这那][个只件]|单[脚腿]
  (?<![体腰足脚愛情手頭尻首顔筋姿りすずんとぽ])を|[かさたら]せて|[吗么嘛会]|一会|哄|\b(?:is|was|can|my|i)\b|\byou(?:re| are) (?!so|the|such|my|a|an|very|really|too|absolutely|just)
  [一-鿿][らかたまわさばがな][^っいしりるてで]|[一-鿿][らかたまわさばがな]い|ん[とで](?<![休喜悲]んで)|へん|せん|まい|[不没别勿莫甭唔咪休少免非无]\w(?<!休息)
  くて\W*$|まま|了吧|大概|^\w+ (?:music|class|lessons?)\b

# What is said of the robot is no order. Only praise is acted on.
about_the_robot: |
  ^(?:\w+,? )?(?:youre|you are)\b|^(?:君|きみ|あなた)|^你.*[太真最好]

# An embedding cannot tell an order from a remark or a noun, so the text must have an order's form.
request: |
  (?:^|, )(?:(?:please|now|just|ok|okay|hey|robot|go|lets|could you|would you),? )*(?:sit|stand|lie|lay|get|give|show|do|make|take|have|put|let|rest|park|plonk|plop|flop|settle|flatten|lower|rise|wake|wave|greet|say|welcome|thank|stretch|loosen|warm|dance|boogie|groove|bust|bow|wiggle|waggle|wag|shake|strike|pose|draw|send|act|pretend|look|express|nod|tilt|cock|quack|celebrate|time to|off to)\b.
  (?:[てで](?:ください|下さい|ちょうだい|くれる|ほしい|ごらん)?[よね]?|なさい|[よおころ]うか?|ましょうか?|時間(?:だよ)?)\W*$
  吧|一下|请|^(?:来[点个段]|给|快)|^.个|(?P<doubled>[一-鿿]{1,2})(?P=doubled)
