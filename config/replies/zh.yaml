# What the robot says in Chinese. en.yaml explains the keys.

actions:
  remember: 记住这件事
  forget: 忘掉这件事
  sit: 坐下
  stand_up: 站起来
  walk: ["前进{distance}", "后退{distance}"]
  strafe: ["向左平移{distance}", "向右平移{distance}"]
  turn: ["向左转{angle}", "向右转{angle}"]
  # Go2
  balance_stand: 平衡站立
  stand_down: 趴下
  rise_sit: 起身
  damp: 放松关节
  recovery_stand: 恢复站立
  hello: 挥手
  stretch: 伸懒腰
  dance1: 跳第一支舞
  dance2: 跳第二支舞
  scrape: 作揖
  wiggle_hips: 扭屁股
  heart: 比心
  euler: "把身体{axes}倾斜"
  pose: "摆{seconds}姿势"
  speed_level: "把速度调到{level}"
  front_flip: 做前空翻
  front_jump: 向前跳
  front_pounce: 向前扑
  move: 一直移动
  switch_joystick: 切换遥控器
  continuous_gait: 一直踏步
  wallow: 打滚
  left_flip: 做侧空翻
  back_flip: 做后空翻
  # Duck
  nod: 点头
  shake: 摇头
  tilt: 歪头
  look_left: 向左看
  look_right: 向右看
  look_up: 向上看
  look_down: 向下看
  recenter: 看前方
  greet: 打招呼
  bow: 鞠躬
  happy: 做开心的样子
  thinking: 做思考的样子
  confused: 做困惑的样子
  dance: 跳舞
  sad: 做难过的样子
  angry: 做生气的样子
  surprised: 做惊讶的样子
  scared: 做害怕的样子
  sleepy: 做犯困的样子
  excited: 做兴奋的样子
  proud: 做得意的样子
  shy: 做害羞的样子
  gaze: "把头{axes}转过去"
  quack: 叫一声
  grab: 啄地面
  kick_left: 用左脚踢
  kick_right: 用右脚踢
  roulade: 做前滚翻
  arc: ["沿弧线向左转{angle}", "沿弧线向右转{angle}"]
  relax: 卸力
  shutdown: 关机

axes:
  roll: ["向右侧{angle}", "向左侧{angle}"]
  pitch: ["向下{angle}", "向上{angle}"]
  yaw: ["向左{angle}", "向右{angle}"]

levels: {-1: 慢速, 0: 正常, 1: 快速}

units:
  metres: ["{n}米", "{n}米"]
  centimetres: ["{n}厘米", "{n}厘米"]
  degrees: ["{n}度", "{n}度"]
  seconds: ["{n}秒", "{n}秒"]

joins: {steps: ，然后, axes: 、, list: 、, sentences: ""}

offers:
  sit: 坐下
  stand_up: 站起来
  stand_down: 趴下
  walk: 前进
  turn: 转身
  hello: 打招呼
  greet: 打招呼
  dance1: 跳舞
  dance: 跳舞
  stretch: 伸懒腰
  nod: 点头
  bow: 鞠躬
  heart: 比心
  roulade: 前滚翻

withheld:
  move: 这个动作没有终点，请告诉我距离或角度。
  switch_joystick: 这可能让遥控器失效。
  continuous_gait: 这个动作没有终点。
  wallow: 可能会压坏我背上的东西。
  left_flip: 我会落在看不到的方向。
  back_flip: 我会落在看不到的方向。
  relax: 我会摔倒的。
  shutdown: 之后只能按按钮才能开机。

outcomes:
  refused: 这个我做不了。
  unconfirmed: 我没有执行。
  stopped: 这条指令已作废。
  failed: 没有成功。
  unknown: 我不确定有没有成功。

rules:
  allowed: 没有问题。
  confirmed: 你已经同意了。
  consequential: 这需要你同意。
  high_risk: 高风险动作没有开启。
  proposed: 这只是我的猜测。
  always_confirm: 我被设置为每次都要确认。
  substitute: 我只能换一个动作。
  allow_list: 这个动作不在允许的范围内。
  arguments: 这个数值超出了范围。
  unavailable: 这台机器不支持。
  plan_length: 一条指令里不能有这么多动作。
  distance: 超过了一次能移动的范围。
  duration: 需要的时间太长了。
  latched: 为了安全，我已被锁定，需要有人来复位。
  state_unknown: 我读不到身体现在的状态。
  busy: 我还在做动作。
  manual: 有别人在操控我。
  lifted: 我被抱起来了。
  fallen: 我摔倒了。
  tilt: 我的身体太倾斜了。
  temperature: 我的电机太热了。
  battery_critical: 我的电快用完了。
  battery_low: 我的电量不够。
  posture: 现在的姿势做不了。
  fence: 会超出我的活动范围。
  superseded: 你说完之后我被打断了。
  expired: 指令到得太晚了。
  declined: 我没有得到同意。
  no_answer: 没有人及时回答。
  new_command: 已换成新的指令。
  state_changed: 你回答之前情况变了。
  stop: ""
  emergency_stop: 为了安全，我已被锁定，需要有人来复位。
  uninterruptible: 这个动作无法打断，我会把它做完，之后没有别的动作。
  still_moving: 我还在动。
  takeover: 有人接管了操控。
  input_lost: 我和你的连接断了。
  odometry_jump: 我找不到自己的位置了。
  step_failed: 身体没有按要求完成动作。
  step_timeout: 我没有看到动作结束。
  shutdown: 系统正在关闭。
  contract: 这不在任务的许可范围内。
  goal: 任务需要你的确认。
  no_goal: 那个任务已经结束了。
  blind: 我没有实时测距数据，不能自己走动。
  obstacle: 前面有东西挡路。
  step_budget: 任务的动作次数用完了。
  time_budget: 任务的时间用完了。
  distance_budget: 任务的路程用完了。
  model_budget: 任务的模型调用次数用完了。
  given_up: 我放弃了这个任务。

postures:
  standing: 我正站着。
  sitting: 我正坐着。
  lying: 我正趴着。
  fallen: 我摔倒了。
  busy: 我正在做动作。
  unknown: 我不清楚自己的姿势。

lines:
  repeated: "连续{n}次{action}"
  accepted: "我这就{plan}。"
  understood: "你要我{plan}。"
  ask: "要我{plan}吗？"
  ask_substitute: "我现在不能{action}。改成{plan}，可以吗？"
  ask_high_risk: "这个动作有危险。要我{plan}吗？请用键盘或按钮回答。"
  ask_remember: "要我记住“{text}”吗？"
  ask_forget: "要我忘掉“{text}”吗？"
  ask_forget_all: "要我忘掉全部{n}条记忆吗？"
  done: 做完了。
  progress: "{steps}个动作完成了{done}个。"
  at_rest: 我现在没有在动。
  stop_understood: 你要我静下来。
  stop_unseen: 我不确定自己是不是还在动。
  unable: "我不能{action}。"
  other_robot: 这台机器没有这个动作。
  cannot: 我的身体做不到。
  not_heard: 我没听清。
  not_understood: 我没听懂。
  not_moving: 我没有把这句话当成动作指令。
  too_long: 太长了，请说得短一点。
  no_question: 我现在没有在提问。
  nothing_to_repeat: 没有可以重复的。
  which_way: 我不知道你指哪个方向。
  gate_lost: 我联系不上安全检查模块。
  model_failed: 语言模型没有回应。简单的指令仍然可以用。
  model_invented: 我没有找到合适的动作。
  no_claim: 我并没有为此做动作。
  abilities: "我会{list}，还有别的。"
  time: "现在是{half}{hour12}点{minute}分。"
  morning: 上午
  afternoon: 下午
  battery: "电量还有百分之{percent}。"
  limp: 我的电机没有上力。
  remembered: 我记住了。
  remember_what: 要我记住什么？请用一句话告诉我。
  recalled: "你告诉过我：{list}"
  quoted: "“{text}”"
  nothing_recalled: 我不记得这方面的事。
  forgotten: "我已经忘掉“{text}”了。"
  forgotten_all: 我全都忘掉了。
  forget_which: "有{n}条记忆符合，请说得具体一点。"
  memory_failed: 我的记忆用不了。

claims:
  - (?:我|[这這]就|[马馬]上|正在|已[经經]|[现現]在)[^。!?,不没沒会會能可喜你您]{0,8}{moves}
  - ^[^。!?不没沒你您他她它]{0,8}{moves}[^。!?,]{0,3}[了啦咯]
  - ^\W*(?:好的?\W*)?(?:完成|做完|做好|搞定|遵命|[这這]就[来來去]|[马馬]上)
  - '[*(\[][^*)\]]*{moves}'
moves: >-
  (?:坐|站|趴|躺|走|跳|翻|踢|[转轉]|[滚滾]|前[进進]|[后後]退|移[动動]|[挥揮]手|比心|鞠|作揖|[点點][头頭]|[摇搖]|扭|伸|
  拿|搬|打[开開]|[过過][来來去]|[执執]行|停)
