# What the robot says in Japanese. en.yaml explains the keys.

# Stems that take ます, so that they also chain with 、.
actions:
  remember: 覚え
  forget: 忘れ
  sit: 座り
  stand_up: 立ち上がり
  walk: ["前に{distance}進み", "後ろに{distance}下がり"]
  strafe: ["左に{distance}横歩きし", "右に{distance}横歩きし"]
  turn: ["左に{angle}回り", "右に{angle}回り"]
  # Go2
  balance_stand: バランスを取って立ち
  stand_down: 伏せ
  rise_sit: 起き上がり
  damp: 関節の力を抜き
  recovery_stand: 体勢を立て直し
  hello: 手を振り
  stretch: 伸びをし
  dance1: 一つ目のダンスを踊り
  dance2: 二つ目のダンスを踊り
  scrape: お辞儀をし
  wiggle_hips: お尻を振り
  heart: ハートを描き
  euler: "体を{axes}傾け"
  pose: "{seconds}ポーズを取り"
  speed_level: "速さを{level}にし"
  front_flip: 前宙をし
  front_jump: 前にジャンプし
  front_pounce: 前に飛びかかり
  move: 動き続け
  switch_joystick: リモコンを切り替え
  continuous_gait: 足踏みを続け
  wallow: 転がり
  left_flip: 側宙をし
  back_flip: バク宙をし
  # Duck
  nod: うなずき
  shake: 首を横に振り
  tilt: 首をかしげ
  look_left: 左を見
  look_right: 右を見
  look_up: 上を見
  look_down: 下を見
  recenter: 正面を向き
  greet: あいさつをし
  bow: お辞儀をし
  happy: 喜ぶしぐさをし
  thinking: 考えるしぐさをし
  confused: 困ったしぐさをし
  dance: 踊り
  sad: 悲しいしぐさをし
  angry: 怒ったしぐさをし
  surprised: 驚いたしぐさをし
  scared: 怖がるしぐさをし
  sleepy: 眠そうなしぐさをし
  excited: はしゃぎ
  proud: 胸を張り
  shy: 照れたしぐさをし
  gaze: "頭を{axes}向け"
  quack: 鳴き
  grab: 床をついばみ
  kick_left: 左足で蹴り
  kick_right: 右足で蹴り
  roulade: 前転し
  arc: ["弧を描いて左に{angle}曲がり", "弧を描いて右に{angle}曲がり"]
  relax: 力を抜き
  shutdown: 電源を切り

axes:
  roll: ["右横に{angle}", "左横に{angle}"]
  pitch: ["下に{angle}", "上に{angle}"]
  yaw: ["左に{angle}", "右に{angle}"]

levels: {-1: 低速, 0: 標準, 1: 高速}

units:
  metres: ["{n}メートル", "{n}メートル"]
  centimetres: ["{n}センチ", "{n}センチ"]
  degrees: ["{n}度", "{n}度"]
  seconds: ["{n}秒間", "{n}秒間"]

joins: {steps: 、それから, axes: 、, list: 、, sentences: ""}

offers:
  sit: おすわり
  stand_up: 起立
  stand_down: 伏せ
  walk: 前進
  turn: 回れ右
  hello: あいさつ
  greet: あいさつ
  dance1: ダンス
  dance: ダンス
  stretch: ストレッチ
  nod: うなずき
  bow: お辞儀
  heart: ハート
  roulade: 前転

withheld:
  move: 終わりのない動きだからです。距離か角度を教えてください。
  switch_joystick: リモコンが効かなくなるおそれがあります。
  continuous_gait: 終わりのない動きだからです。
  wallow: 載せている物をつぶすおそれがあります。
  left_flip: 見ていない方向に着地してしまいます。
  back_flip: 見ていない方向に着地してしまいます。
  relax: 倒れてしまいます。
  shutdown: ボタンを押さないと起動できなくなります。

outcomes:
  refused: それはできません。
  unconfirmed: 実行しませんでした。
  stopped: その指示は打ち切りました。
  failed: うまくいきませんでした。
  unknown: できたかどうか分かりません。

rules:
  allowed: 問題はありません。
  confirmed: 了承をもらいました。
  consequential: 確認が必要です。
  high_risk: 危険な技は無効になっています。
  proposed: 私の推測でした。
  always_confirm: 毎回確認する設定です。
  substitute: 代わりの動きしかできません。
  allow_list: 許可されていない動きです。
  arguments: その量は範囲外です。
  unavailable: この機体は対応していません。
  plan_length: その数の動作は一度に受けられません。
  distance: 一度に動ける量を超えています。
  duration: 時間がかかりすぎます。
  latched: 解除されるまで、安全のためロックされています。
  state_unknown: 体の今の状態が分かりません。
  busy: まだ動いている途中です。
  manual: ほかから操作されています。
  lifted: 持ち上げられています。
  fallen: 転んでいます。
  tilt: 体が傾きすぎています。
  temperature: モーターが熱くなりすぎています。
  battery_critical: バッテリーがほとんどありません。
  battery_low: バッテリーが足りません。
  posture: 今の姿勢ではできません。
  fence: 決められた範囲の外に出てしまいます。
  superseded: 指示のあとに割り込みがありました。
  expired: 指示が届くのが遅すぎました。
  declined: 了承がありませんでした。
  no_answer: 時間内に返事がありませんでした。
  new_command: 新しい指示に替わりました。
  state_changed: 返事の前に状況が変わりました。
  stop: ""
  emergency_stop: 解除されるまで、安全のためロックされています。
  uninterruptible: この動きは途中で切れないので、最後まで続けます。その後は何もしません。
  still_moving: まだ動いています。
  takeover: 手動操作に切り替わりました。
  input_lost: 指示元との接続が切れました。
  odometry_jump: 自分の位置が分からなくなりました。
  step_failed: 指示どおりの動きを確認できませんでした。
  step_timeout: 動きの終わりを確認できませんでした。
  shutdown: システムを終了しています。
  contract: 目標の制限に含まれていません。
  goal: 目標には確認が必要です。
  no_goal: その目標は終了しています。
  blind: 距離センサーのデータがないため、自分では歩けません。
  obstacle: 前に障害物があります。
  step_budget: 目標の動作回数を使い切りました。
  time_budget: 目標の時間を使い切りました。
  distance_budget: 目標の移動距離を使い切りました。
  model_budget: 目標のモデル呼び出し回数を使い切りました。
  given_up: 目標をあきらめました。

postures:
  standing: 立っています。
  sitting: 座っています。
  lying: 伏せています。
  fallen: 転んでいます。
  busy: 動いている途中です。
  unknown: 今の姿勢は分かりません。

lines:
  repeated: "{n}回{action}"
  accepted: "{plan}ますね。"
  understood: "「{plan}ます」という指示ですね。"
  ask: "{plan}ます。よろしいですか？"
  ask_substitute: "今はその動きができません。代わりに{plan}ます。よろしいですか？"
  ask_high_risk: "危険な技です。{plan}ます。よろしいですか？キーボードかボタンで答えてください。"
  ask_remember: "「{text}」と覚えます。よろしいですか？"
  ask_forget: "「{text}」を忘れます。よろしいですか？"
  ask_forget_all: "覚えている{n}件をすべて忘れます。よろしいですか？"
  done: できました。
  progress: "{steps}個の動作のうち{done}個は終わりました。"
  at_rest: 今は動いていません。
  stop_understood: 動きを終える指示ですね。
  stop_unseen: 動きが収まったか確認できません。
  unable: その動きはできません。
  other_robot: この機体にはない動きです。
  cannot: この体ではできません。
  not_heard: 聞き取れませんでした。
  not_understood: よく分かりませんでした。
  not_moving: 動く指示ではないと受け取りました。
  too_long: 長すぎます。もう少し短くお願いします。
  no_question: 今は何も質問していません。
  nothing_to_repeat: 繰り返すものがありません。
  which_way: どちらの向きか分かりません。
  gate_lost: 安全確認の機能と通信できません。
  model_failed: 言語モデルから応答がありません。簡単な指示なら使えます。
  model_invented: それに合う動きが見つかりませんでした。
  no_claim: その件では何も動作していません。
  abilities: "{list}などができます。"
  time: "{half}{hour11}時{minute}分です。"
  morning: 午前
  afternoon: 午後
  battery: "バッテリーは{percent}パーセントです。"
  limp: モーターの力は抜けています。
  remembered: 覚えました。
  remember_what: 何を覚えますか？一文で言ってください。
  recalled: "{list}と聞いています。"
  quoted: "「{text}」"
  nothing_recalled: それについては何も覚えていません。
  forgotten: "「{text}」を忘れました。"
  forgotten_all: すべて忘れました。
  forget_which: "当てはまる記憶が{n}件あります。もう少し詳しく教えてください。"
  memory_failed: 記憶を使えませんでした。

# Matched against text whose katakana has become hiragana.
claims:
  - '{moves}(?:を?(?:し|いたし))?(?:ま(?:す|した|しょう)|て(?:い?ま|い?る|み|あげ)|ちゃ|[ただ](?:よ|ぞ|ね|[。!]|$)|る?(?:よ|ね|ぞ|[。!]|$))'
  - ^\W*(?:はい\W*)?(?:できました|できたよ|完了|かしこまりました|今行)
  - '[*(\[][^*)\]]*{moves}'
moves: >-
  (?:座[りっる]|すわ[りっる]|お座り|立[ちっつ]|上が[りっる]|伏せ|歩[きいく]|進[みんむ]|下が[りっる]|回[りっる]|曲が[りっる]|向[きいく]|
  動[きいく]|踊[りっる]|振[りっる]|蹴[りっる]|転が[りっる]|うなず[きいく]|跳[びんぶ]|止ま[りっる]|開け|閉め|運[びんぶ]|[持取]って[き来]|
  だんす|じゃんぷ|すとれっち|お辞儀|伸び|前転|前宙|ばく宙|宙返り|前進|後退|移動|回転|実行|停止)
