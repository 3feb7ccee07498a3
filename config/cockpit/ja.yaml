# The cockpit's words in Japanese. en.yaml explains the keys.

page:
  stop: 停止
  emergency: 非常停止
  latched: 非常停止中です。
  reset: 解除
  stop_unsent: 停止を送信できませんでした。ロボットのリモコンを使ってください。
  offline: 接続されていません。再接続しています…
  no_gate: 安全コンパイラが応答しないため、ロボットは止まります。
  not_driving: 手動操作は拒否されました。
  simulated: シミュレーション
  real: 実機
  health: 状態
  language: 言語
  view: ロボットの3D表示
  no_scene: このブラウザでは3D表示ができません。ほかの機能は使えます。
  shoulder: 後方視点
  eye: ロボット視点
  record: 録画
  camera: カメラ
  no_picture: カメラを待っています…
  pop_out: カメラを別ウィンドウで開く
  joystick: ジョイスティック
  actions: 動作
  welcome: ロボットに話しかけましょう
  try: 日本語、English、中文で入力するか、話してください。
  placeholder: ロボットへの指示を入力
  send: 送信
  speak: ボタンを押しながら話してください
  insecure: ブラウザのマイクは、localhost か HTTPS でのみ使えます。
  unheard: 音声を送信できませんでした。
  go_ahead: 実行しますか？
  yes_answer: はい
  no_answer: いいえ
  token: このロボットのアクセストークンを入力してください
  wrong_token: トークンが違います。
  enter: コックピットを開く
  keys_typing: 入力中です。Esc でキー操作に切り替わります。
  keys_live: キー操作が有効です。
  key_forward: 前進
  key_back: 後退
  key_turn: 旋回
  key_strafe: 横歩き
  key_look: 見る
  key_centre: 正面
  key_rise: 起立
  key_kick: キック
  key_log: 記録
  key_view: 視点

examples: [おすわり, 左に回って, 何ができる？]
robots: {go2: Go2, duck: Microduck}
lamps: {link: 通信, safety: 安全, microphone: マイク, model: モデル, camera: カメラ, voice: 音声}
levels: {good: 正常, warn: 警告, bad: 異常, silent: 応答なし, absent: 未起動, "off": オフ}
groups: {posture: 姿勢, move: 移動, trick: しぐさ}

postures:
  standing: 起立
  sitting: おすわり
  lying: 伏せ
  fallen: 転倒
  busy: 動作中
  unknown: 不明
  locked: 固定
  limp: 脱力
  lifted: 持ち上げ

kinds:
  typed: 入力
  spoken: 音声
  button: ボタン
  key: 手動操作
  stop: 停止
  emergency: 非常停止
  unattended: ページを離れたため停止
  state: 状態
  goal: 目標の一手
  program: 要求
routes: {stop: 停止語, phrase: 定型文, similar: 類似表現, model: モデル, none: 理解できず}
verdicts: {accepted: 許可, ask: 要確認, refused: 拒否}
outcomes:
  done: 完了
  answered: 回答済み
  refused: 実行せず
  unconfirmed: 未承認
  stopped: 停止
  failed: 失敗
  unknown: 不明
  took_over: 手動に切替
times: {hearing: 聞き取り, understanding: 理解, judging: 判定, acting: 動作}

actions:
  sit: おすわり
  stand_up: 立つ
  walk: [前進, 後退]
  strafe: [左へ横歩き, 右へ横歩き]
  turn: [左回り, 右回り]
  # Go2
  balance_stand: バランス立ち
  stand_down: 伏せ
  rise_sit: 起き上がる
  damp: 脱力
  recovery_stand: 転倒から復帰
  hello: 手を振る
  stretch: 伸び
  dance1: ダンス1
  dance2: ダンス2
  scrape: お辞儀
  wiggle_hips: お尻を振る
  heart: ハート
  euler: [右に傾く, 左に傾く]
  pose: ポーズ
  speed_level: [高速, 低速]
  front_flip: 前宙
  front_jump: ジャンプ
  front_pounce: 飛びかかる
  # Duck
  nod: うなずく
  shake: 首を振る
  tilt: 首をかしげる
  look_left: 左を見る
  look_right: 右を見る
  look_up: 上を見る
  look_down: 下を見る
  recenter: 正面を向く
  greet: あいさつ
  bow: お辞儀
  happy: 喜ぶ
  thinking: 考える
  confused: 困る
  dance: ダンス
  sad: 悲しむ
  angry: 怒る
  surprised: 驚く
  scared: 怖がる
  sleepy: 眠い
  excited: はしゃぐ
  proud: 胸を張る
  shy: 照れる
  gaze: [頭を左へ, 頭を右へ]
  quack: 鳴く
  grab: ついばむ
  kick_left: 左キック
  kick_right: 右キック
  roulade: 前転
  arc: [左カーブ, 右カーブ]
