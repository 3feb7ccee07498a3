# Goals in Chinese. Patterns see simplified characters, and no spaces or punctuation.

before: '(?:请|麻烦|你|能不能|能|可以|帮我|给我|现在|机器人|先|去|快)*'
after: '(?:一下|看看)?(?:吧|吗|好吗|啊|呀|呢|谢谢)*'
target: '(?:那个?|这个?|一个)?(?:{colour}色?的?)?{kind}'

orders:
  see: |
    (?:看到|看见|看得到|看得见)了?些?(?:什么|啥)(?:东西)?了?
    (?:前面|面前|眼前)(?:有|是)(?:什么|啥)(?:东西)?
    在看什么
    (?:告诉我|说说|描述一下)你?(?:看到|看见)(?:了?什么|的东西)
    (?:看到|看见|看得到|看得见){target}了?
  find-and-kick: |
    (?:找到?|寻找|走到){target}(?:那里|那儿|旁边)?(?:然后|并且?|再|后|之后|就)?去?(?:踢(?:它|一脚|一下|它一脚|它一下|出去|走)?|把它踢(?:出去|走|开))
    把{target}找(?:到|出来)(?:然后|并且?|再)?踢(?:它|一脚|出去|走)?
    踢{target}
  go-to: |
    (?:走到|去|到|移动到|走去){target}的?(?:那里|那儿|那边|旁边|前面|跟前|附近)去?
    (?:走向|靠近|走近|走到|接近){target}
  find: |
    (?:找到?|找一?找|找一下|寻找|搜索){target}
  look-around: |
    (?:环顾|环视|看看|看一下|观察)(?:一下)?(?:四周|周围)
    (?:四处|到处)看看
    (?:周围|四周)有(?:什么|啥)(?:东西)?
  explore: |
    (?:四处|到处)?(?:探索|探险)(?:一下)?(?:这个)?(?:房间|周围|四周|环境)?
  open: |
    新的?(?:目标|任务).+

colours:
  red: [红, 红色的]
  orange: [橙|橘, 橙色的]
  yellow: [黄, 黄色的]
  green: [绿, 绿色的]
  blue: [蓝, 蓝色的]
  purple: [紫, 紫色的]
kinds:
  ball: ["[皮足小]?球", 球]
  box: ["箱子?|盒子?|方块", 箱子]
  cylinder: ["圆柱体?|圆筒|柱子", 圆柱]
  object: [东西|物体, 东西]

needs:
  arms: '搬|拿(?:来|过|起|给|着|到|一|这|那)|捡|提起|举起[这那]|抬起[这那]|扔|递给|端[来一]|倒杯|开门|关门|开窗|关窗|(?:门|窗户?)(?:打开|关上)|洗碗|收拾'
  stairs: '楼梯|[上下]楼|梯子|[爬跳]到.+上'
  flight: '飞(?:起来|到|过)|游泳'

actions:
  walk: 行走
  strafe: 横移
  turn: 转身
  arc: 转身
  gaze: 转头
  euler: 倾斜身体
  kick_left: 踢
  kick_right: 踢

lines:
  name: "{colour}{kind}"
  some: "{name}"
  list: 、
  title: "任务是{goal}。"
  quoted_title: "任务是“{goal}”。"
  limits: "我可能会{actions}，最多{seconds}秒、{metres}米、{steps}个动作。"
  only_look: 观察
  model_calls: "最多调用模型{n}次。"
  still_asks: "{actions}之前我仍会先问你。"
  ask: 要开始吗？
  started: 我开始了。
  doubt: 我不确定能不能做到。
  sighting: "{side}{distance}有{name}"
  metres: "{n}米"
  ahead: 正前方
  left: 左边
  right: 右边
  looked: "我看到{list}。"
  surveyed: "我发现了{list}。"
  nothing: 我没看到球，也没看到颜色鲜艳的东西。
  nothing_known: 我没看到认识的东西。
  seen: "找到了：{list}。"
  reached: "我到{target}旁边了。"
  kicked: "我踢了{target}，也看到它动了。"
  acted: 完成了。
  not_found: "我没找到{target}。"
  not_reached: "我到不了{target}那里。"
  not_a_ball: 我只踢球。
  not_kicked: "我没能把{target}踢动。"
  not_done: 我没有看到任务完成。
  no_camera: 我得不到可用的画面。
  bad_file: 这个任务的文件有错误。
  needs_model: 这个任务需要语言模型，可我没有。
  arms: 我没有手臂。
  payload: "我最多能背{n}公斤。"
  speed: "我最快每秒{n}米。"
  step_height: "我最多能迈上{n}厘米的台阶。"
  flight: 我只会走路。
  body: 这个机器人做不到。
  target: 我只认得球和鲜艳的颜色。
