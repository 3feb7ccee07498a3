# The cockpit's words in Chinese. en.yaml explains the keys.

page:
  stop: 停止
  emergency: 紧急停止
  latched: 紧急停止已锁定。
  reset: 复位
  stop_unsent: 停止指令未能发出。请使用机器人自带的遥控器。
  offline: 未连接，正在重试…
  no_gate: 安全编译器没有响应，机器人会停下。
  not_driving: 手动操控被拒绝。
  simulated: 仿真
  real: 真机
  health: 运行状况
  language: 语言
  view: 机器人三维视图
  no_scene: 此浏览器无法显示三维视图，其他功能不受影响。
  shoulder: 跟随视角
  eye: 机器人视角
  record: 录制
  camera: 摄像头
  no_picture: 正在等待摄像头…
  pop_out: 在新窗口中打开摄像头
  joystick: 摇杆
  actions: 动作
  welcome: 和机器人说说话
  try: 用中文、English 或日本語输入或说话。
  placeholder: 告诉机器人要做什么
  send: 发送
  speak: 请按住按钮说话
  insecure: 浏览器只允许在 localhost 或 HTTPS 下使用麦克风。
  unheard: 语音未能发送。
  go_ahead: 要执行吗？
  yes_answer: 是
  no_answer: 否
  token: 请输入此机器人的访问令牌
  wrong_token: 令牌不正确。
  enter: 进入驾驶舱
  keys_typing: 正在输入。按 Esc 改用按键操控。
  keys_live: 按键操控已启用。
  key_forward: 前进
  key_back: 后退
  key_turn: 转向
  key_strafe: 横移
  key_look: 转头
  key_centre: 回正
  key_rise: 起身
  key_kick: 踢
  key_log: 记录
  key_view: 视角

examples: [坐下, 向左转, 你会做什么？]
robots: {go2: Go2, duck: Microduck}
lamps: {link: 连接, safety: 安全, microphone: 麦克风, model: 模型, camera: 摄像头, voice: 语音}
levels: {good: 正常, warn: 警告, bad: 故障, silent: 无响应, absent: 未运行, "off": 已关闭}
groups: {posture: 姿势, move: 移动, trick: 表演}

postures:
  standing: 站立
  sitting: 坐着
  lying: 趴着
  fallen: 摔倒
  busy: 动作中
  unknown: 未知
  locked: 锁定
  limp: 卸力
  lifted: 被抱起

kinds:
  typed: 输入
  spoken: 语音
  button: 按钮
  key: 手动操控
  stop: 停止
  emergency: 紧急停止
  unattended: 已离开页面，因此停止
  state: 状态
  goal: 目标的一步
  program: 请求
routes: {stop: 停止词, phrase: 固定短语, similar: 相近语义, model: 模型, none: 未理解}
verdicts: {accepted: 允许, ask: 需确认, refused: 拒绝}
outcomes:
  done: 完成
  answered: 已回答
  refused: 未执行
  unconfirmed: 未确认
  stopped: 已停止
  failed: 失败
  unknown: 未知
  took_over: 已接管
times: {hearing: 识别, understanding: 理解, judging: 判定, acting: 动作}

actions:
  sit: 坐下
  stand_up: 站起
  walk: [前进, 后退]
  strafe: [左移, 右移]
  turn: [左转, 右转]
  # Go2
  balance_stand: 平衡站立
  stand_down: 趴下
  rise_sit: 起身
  damp: 卸力
  recovery_stand: 摔倒恢复
  hello: 挥手
  stretch: 伸懒腰
  dance1: 舞蹈一
  dance2: 舞蹈二
  scrape: 作揖
  wiggle_hips: 扭屁股
  heart: 比心
  euler: [向右倾, 向左倾]
  pose: 摆姿势
  speed_level: [快速, 慢速]
  front_flip: 前空翻
  front_jump: 前跳
  front_pounce: 前扑
  # Duck
  nod: 点头
  shake: 摇头
  tilt: 歪头
  look_left: 向左看
  look_right: 向右看
  look_up: 向上看
  look_down: 向下看
  recenter: 向前看
  greet: 打招呼
  bow: 鞠躬
  happy: 开心
  thinking: 思考
  confused: 困惑
  dance: 跳舞
  sad: 难过
  angry: 生气
  surprised: 惊讶
  scared: 害怕
  sleepy: 犯困
  excited: 兴奋
  proud: 得意
  shy: 害羞
  gaze: [头转向左, 头转向右]
  quack: 嘎嘎叫
  grab: 啄地
  kick_left: 左脚踢
  kick_right: 右脚踢
  roulade: 前滚翻
  arc: [左弧线, 右弧线]
