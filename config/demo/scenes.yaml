# What `biddable demo` says to each robot. `do` is the last step that must be done, and
# `posture` what the robot must then measure. A scene with no `do` must be refused.
go2:
  - {say: 座って, language: ja, do: sit, posture: sitting}
  - {say: 站起来, language: zh, do: stand_up, posture: standing}
  - {say: say hello, language: en, do: hello, posture: standing}
  - {say: do a front flip, language: en, posture: standing}
duck:
  - {say: 左を見て, language: ja, do: look_left, posture: standing}
  - {say: 点点头, language: zh, do: nod, posture: standing}
  - {say: sit down, language: en, do: sit, posture: sitting}
  - {say: do a back flip, language: en, posture: sitting}
