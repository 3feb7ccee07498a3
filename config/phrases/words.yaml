# The words that every input checks for itself. Each line is a regular expression over folded
# text: lower case, normal width, hiragana for katakana, no apostrophes, and one space for any
# run of spaces or punctuation. Spaces beside Japanese and Chinese characters are optional.

# These stop the robot wherever they occur.
stop: |
  \b(?:s+t+[oa]+h?p+(?:it|stop)*|s t o p|e?stop\w?|halt|fre+ze|whoah?|woah?|abort|cancel|cease|desist|pause|quit)\b
  \b(?:enough|brakes?|standstill|emergency|e stop|mayday|belay|settle down|at ease)\b
  \b(?:stay|hold|keep|stand|be|remain|sit|lie) (?:\w+ly |very |right |dead )?(?:still|put|motionless)\b
  \b(?:stay|stand|remain) (?:right |just |exactly )?(?:there|here|where|in place|by(?! (?:me|you|the))|fast)\b
  \bhold (?:on|up|it|off|there|right there|everything|fire|that|tight|(?:your |that |the )?(?:position|horses|ground))\b
  \b(?:hang on|cut it|cut that|knock (?:it|that) off|pack it in|give it a rest|time out|timeout|kill (?:it|the|switch|all)|thatll do|that will do)\b
  \b(?:dont|do not|never) (?:you )?(?:dare )?(?:move|budge)\b(?! (?:to|forward|forwards|back|backwards?|left|right|the|my)\b)
  \b(?:no|not (?:one|another)) (?:more (?:moving|walking|dancing|steps?|\w+ing)|moving|movement|further|farther|closer|step)\b
  \b(?:dont|do not) (?:\w+ )?(?:any (?:further|farther|closer|more)|anymore|another step|anywhere|closer)\b
  \b(?:look out|watch out|too close|too far|nobody moves?|no no no)\b(?! (?:for|of|the) )
  \b(?:tomare|tomatte|yamete|yamero|sutoppu|ting xia|bie dong)\b
  (?:止|停|留|泊|と)ま(?:れ|って|り(?:な|ま(?:しょ|せんか)|や)|ろ|る(?:んだ|のだ|よう|べ)|らんか|らないと|らなきゃ)
  (?:止|停|辞|や|と)め(?:て|ろ|れ|よ|な(?!い|く|かっ)|ましょ|い|んか|るんだ|たまえ|[とど][けいきこくか]|ちゃ|ちま|に|たって|たげ|たり|たれ|はって|ん[さし]|え|ぇ|りゃ|せ|まっし|や(?!すい)|たら(?:どう|ええ|いい)|[たる]ほうが|[たる]方が)
  すと[っー]*ぷ|すたっぷ|ふりーず|きゃんせる|ぶれーき|ぽーずかけ|たんま
  (?:動|うご)(?:くな|くの[はを]?(?:だめ|駄目|禁止)|かな(?:いで|くて)|かん(?:と|で)|かずに?|いちゃ|いては|いたら(?:だめ|駄目)|くんじゃ)
  じっと(?:し|せ)|そこまで(?![^ だでに])|そのまま(?:で|に?して|い|待)|危ない|あぶない|(?:それ以上|これ以上).{0,8}(?:ないで|るな|くな|むな|だめ)
  中止|中断|中斷|静止|靜止|制止|ていし|ちゅうし(?!ゃ|ん)|取り?消|终止|終止
  停
  (?:别|別|不要|不许|不許|不准|不準|不能|不可以|不得|甭|莫|勿|禁止|唔好)(?:再|乱|亂|瞎|移)*(?:动|動|郁)
  (?:别|別|不要|不许|不許|不准|甭)再?(?:往前|向前|继续|繼續)?(?:走|跑|转|轉|跳|跳舞|退|做|闹|鬧|前进|前進|过来|過來|靠近|继续|繼續)(?:了|啦)
  站住|打住|住手|住脚|住腳|定住|止步|立定|[刹剎煞][车車住]|够了|夠了|站[着著]别|原地待命|(?:保持|原地|[站待呆][着著])不[动動]
  \b(?:terminate|easy easy|break it off|shut it down|do nothing|(?:remain|stay|hold|keep) (?:stationary|steady)|end (?:the|that|this|your) (?:dance|move|walk|action|routine|trick))\b
  \b(?:(?:could|can|would) you (?:please )?not move|dont keep \w+ing|(?:were|we are|youre|you are) done here)\b
  [止停](?:れ|って|まっ(?!た)|まん|めな(?:いと|きゃ))|(?:だめ ?){2}|よしなさい|(?:来|近[づ寄])[かがら]?ないで|来るな|もう.{1,6}(?:ないで|なくていい)|(?:動作|動き|だんす)[をは]?(?:終了|終わ|おしまい)
  (?:别|別|不要|不许|不許|不准)(?:再|[过過][来來]|靠近|[继繼][续續])|(?:别|別|不要|不用|甭)(?:往[前后後左右]\w?|扭|[摇搖]|晃|跳|走|[转轉]|退)了|到此[为為]止|[结結]束[动動]作|[待呆站]在原地|(?:[别別] ?){3}|(?:不要 ?){2}
  \b(?:stp|sotp|stpo|discontinue|call it off|(?:cut|kill) (?:the |your )?(?:motors?|power|engines?)|bring it to an end|(?:hang|sit) tight|hang about|not so fast|dont even (?:move|budge))\b
  \b(?:(?:dont|do not) (?:continue|proceed|go on|take (?:one|another|a single) (?:more )?step)|not (?:any (?:further|farther|closer)|(?:one|another) (?:more )?(?:inch|step|move)))\b
  [止と]ま(?:りんさい|りい|らないの|るの(?![はがを]))|(?:なんで|なぜ|どうして).{0,3}止まら|いい加減(?:に?し|止ま)|止まったらどう|(?:動|うご)いたら(?:あかん|いかん)|じー+っとし|取りやめ|よしてくれ|来んな|(?:進|すす)むな(?![らあぁ])
  (?:の|だんす|踊り|それ|もう)[はを]?(?:やめ|止め|終わり|おしまい)(?:$| |[だにねよー])|そのまま ?そのまま|危(?:ね|なっ)|あぶ(?:ね|なっ)
  (?:别|別|不要|不许|不許|不准|甭|莫)(?:过去|過去|挪|[转轉]圈?了|走了|.手了|鞠躬了)|站定|站那|[待呆]在?[那这這][儿兒里裡]|咪郁|企定|一[动動]不[动動]|[给給]我站[着著]
  (?<!why )\b(?:dont|do not|never|not) (?:(?:you|ya|dare|even|ever|to|go|be|think|about|of|so much as|try|tak\w+|mak\w+|mov\w+|com\w+|walk\w*|budg\w+|twitch|stir|forward|back) )*(?:(?:another|one more|a single|any more) (?:\w+ )?(?:steps?|inch|move|muscle)|(?:an|one) inch|a (?:muscle|whisker|hair)|(?:a|one) (?:step|foot|bit) (?:further|farther|closer|nearer|more)|(?:a|one) (?:step|move)$|any nearer)\b
  (?<!why )\b(?:dont|do not|never) (?:you |ya |even |dare |go |be |think (?:about|of) )*(?:move|moving|budge|budging|stir|twitch|flinch)\b(?! (?:to|forwards?|back|backwards?|left|right|the|my)\b)
  \b(?:(?:thats|that is) (?:plenty|(?:far|close|quite) enough)|(?:far|close) enough|(?:go|come) no (?:further|farther|closer|nearer)|no more of (?:that|this)|hold (?:yer|ya) horses|stay there|thatll be all|simmer down|cool it)\b
  (?:やめ ?){2}|(?:止め ?){2}|(?:とめ ?){2}|(?:待ち ?){2}|(?:^| )(?:なし ?){2}|(?:あかん ?){2}|(?:おしまい ?){2}|(?:終わり ?){2}|(?:よせ ?){2}|(?:そこまで ?){2}
  (?:一歩|いっぽ|1歩|[1一]みり|[1一]せんち|ぴくりと|びた一)(?:も|たりとも).{0,6}(?:ないで|[くむるす]な|だめ|んといて|あかん|んで|んじゃ)|微動だに|(?:それ|これ)(?:以上|いじょう).{0,8}(?:んといて|あかん|んで|んじゃ|なくて|んな|いけ)
  (?:動|うご|いご)(?:かん(?:とい|どい)|きな(?:さんな|や)|くでね|いたら(?:いけ|だちかん)|きんさんな|きなさるな|くの[はを]?(?:なし|やめ))|いごくな|(?:やめ|止め)(?:んね|んさい|んしゃい|なはれ|や(?![すっ])|え|とこ|てけ|るべ|たって)|[止と]ま(?:らん(?:ね|かい)|んなさい|んな$|りんしゃい|りなはれ)
  一步[也都]?(?:别|別|不要|不[许許准準能]|甭)|(?:别|別|不要|不[许許准準]|甭)(?:往前|向前)?多?[走迈邁挪][一半]步(?:了|啦)|[动動][也都](?:别|別|不[要许許准準])[动動]|(?:别|別|甭|莫|不要)(?:[动動][弹彈换換]|咕[蛹涌]|折[腾騰])|[麦麥卖賣毋][振震][动動]|唔好(?:再?行|走)|咪(?:住|行|走)|消停|站到起|[刹剎煞]一[脚腳]
# These stop too, unless they only introduce a correction: "sit, no wait, lie down".
wait: |
  \b(?:(?:wa+i+t+)+|hang on|hold on|(?:just|give me|gimme) (?:a|one) (?:sec|second|moment|minute))\b
  待(?:ちんさい|ちなはれ|たんね|たれよ|っとれ|っとけ|って|て|った|ちなさい|ちな|ちたまえ|機|とう|たんか|ちや|ちい)|(?:お|ちょい?|ちょっと)待ち|(?:^| |ちょっと|ちょい|ちょ|少し|すこし|ねえ|ねぇ|おい|[あえ]っ|いや|願い|ねがい|[こそ]こで)(?:まって|まて)
  等(?:等|一?下|一等|一?[会會]|[着著])|(?:^| |[你先请請快])等我|等[阵陣]|稍等|且慢|慢[着著]
# These stop as a clause of their own, said any number of times, with only padding around them.
stop_clause: |
  \b(?:stay|hold|cut|leave off|lay off|give over|no more|end it|holt|matte|yame|break off|suspend|danger|red light|dont go|avast|hold hard|whoo?a+)\b
  じっと|よせ|よして|よさんか|行かないで|行くな|止ま[るり]?|とま[るり]?|止める?|とめる?|やめる?|すてい|うぇいと|ほーるど|すっとぷ|固まって|動かない|そこでいい|そこまで|ここまで|そのまま|まった|まて|まって|待ち|待っといて|危険
  [别別][懂洞冻介]|[麦麥][动動]|[别別]忙|[占战戰]住|[听聽挺亭廷庭婷](?:止|住|下来|下來)|止|定|收|住|危[险險]|不[动動]|不[走跳转轉]了|差不多(?:行了|得了)|就?到[这這][儿兒里裡]?(?:就行)?|[待呆][着著]|(?:[别別]|不要)[走跑]
# These stop as the whole utterance, or as a clause of one that is not understood.
stop_unless_understood: |
  \b(?:easy|steady|(?:be )?careful|one (?:sec|second|moment)|thats all|that is all|all done|(?:were|we are|youre|you are) done)\b
  おしまい|お終い|終わり|おわり|終了|もう ?(?:いい|ええ|よか|結構|けっこう|十分|じゅうぶん|たくさん)
  结束|結束|小心|[当當]心|可以了
# These stop only as the whole utterance. Some are what a recogniser writes for a stop word.
stop_alone: |
  \b(?:still|thats it|end|break|stopped|stopping|weight|frees|finish)\b
  終わって|舞って|たいむ|十分|じゅうぶん
  [听聽挺亭廷庭婷](?:下|一下)?|行[了啦]|好[了啦]|得了|慢
# Padding before a stop word, and after one.
before_stop: |
  \b(?:no|ok|okay|please|now|just|and|hey|oi|oh|ah|uh|um|right|alright|all right|robot|buddy|i said)\b
  もう|はい|ちょっと|こら|おい|ほら|ねえ|あっ?|うわ|わあ|いや|いったん|一旦|そこで|すぐ|早く|はよ|お願い|ろぼっと
  [快你先哎喂啊诶欸哦好]|我[说說]|[给給]我|[赶趕][紧緊]|今天|狗狗|[机機]器[人狗]
after_stop: |
  \b(?:please|now|there|right there|good|boy|girl|buddy|robot|dog|duck|pup|mate|mister|i said|thanks|thank you|ok|okay)\b
  だ|です|[よねやわぞいえのー]|して|に(?:して|しよう)|から|って|ば|じゃ|ください|ありがとう
  [吧啊呀啦了哦喔哈嘛咯]|[谢謝]{2}
# A stop word inside one of these is not an order.
not_stop: |
  \b(?:bus|pit|truck|rest|train|tram|non|(?:a|the|our|my|your) (?:next|last|first)|^next) stops?\b(?! (?:now|right|please|it|stop|and|\w+ing)\b)
  \b(?:a|the|my|your|that) stop (?:signs?|watch|lights?)\b
  (?<!why )\b(?:dont|do not|never|no need to) (?:you |ever )?(?:stop|wait|freeze|halt|pause|quit)\b
  \bwithout (?:a )?(?:stop|pause)\b|\bi (?:just )?(?:cant|cannot|couldnt|can not|can hardly) (?:wait|stop (?:thinking|laughing|smiling|watching))\b
  \b(?:good|fair|big|old|fast|warm|funnily|oddly|strong|smart|have|got|not|nt) enough\b(?! of)|\benough (?:battery|power|charge|time|money|sleep|sugar|milk)\b
  ばす停|各停|停留所|調停|调停|停[電电水学學課课产產业業]|停[车車][场場位费費库庫]|不停[地的]
  (?:别|別|(?<!要)不要|(?<!用)不用|不许|不許|不准|不必)停(?:下来|下來|下|止)?
  (?:停止|すとっぷ|中止)(?:しないで|するな|しなくて)|(?:止|と)まって(?:は|ちゃ)(?:だめ|いけ)
  (?:(?<!い)(?<!のま)ま|受け|書き|つ|み|(?<![すき])も)とめ|まとま|受け止め|[期招接虐]待|待って(?:ました|た)|[平高初中上优優同]等
  站[不得]住[脚腳]|足[够夠]了|[时時][间間][够夠]了
# What comes before, or else after, a word of `wait` in a correction.
correction_before: |
  \b(?:no|nope|actually|oh|oops|sorry|um+|uh+|er+|hm+)
  いや|あ[っー]?|違う|ちがう|ごめん|やっぱり?
  不|不对|不對|不是|哦|啊|哎|呃
correction_after: |
  (?:no|nope|actually|sorry|i meant?|make (?:it|that)|scratch that|rather)\b
  やっぱり?|やはり|いや|違う|ちがう|じゃなくて
  不对|不對|不是|不|还是|還是|改成|改为|改為|我是说|我是說
# The start of the new order in a correction. Anything else after "no wait" is a stop.
order: |
  (?:(?:just|please|do|a|take|give me|the|to|your) )*(?:sit|stand|lie|lay|get|turn|walk|go|move|step|back|left|right|forward|dance|wave|stretch|bow|say|look|nod|shake|spin|strafe|wiggle|heart|make|jump|kick|quack|pose|tilt|greet|one|two|three|half|\d+)\b
  \d|(?:先|请|請|你)?[座坐立伏踊跳右左前後后挨站趴躺向往伸打比鞠转轉点點摇搖抬低]|お(?:座|すわ|手|辞儀|じぎ)|すわ|ふせ|だんす|すとれっち|はーと|あいさつ|うなず

# A clause with one of these stops a robot that is doing something, and is no order otherwise.
prohibition: |
  ^(?:(?:no|please|just|oh|hey|ok|okay|now|robot|but|i said|you|uh|um) )*(?:dont|do not|never(?! mind)|mustnt|must not|shouldnt|should not|you (?:cant|cannot|may not))\b(?! (?:you )?(?:ever )?(?:stop|wait|pause|quit|worry|forget|mind|know|think|be|have|need to worry|give up|want|like|understand)\b)
  \b(?:(?:i (?:dont|do not) want|i didnt (?:tell|ask)) you to|(?:i (?:told|asked) you|youd better|you had better|could you|can you|would you|lets) (?:please )?not\b(?! (?:to )?stop))
  ^(?:(?:no|oh|hey) )*(?:not (?:that|there|that way|like that)|no \w+ing|bad (?:dog|robot|duck|boy|girl)|leave it|drop it|(?:stay|keep|get) (?:back|away|off|out))$
  \b(?:youll|(?:youre|you are|its) (?:going to|gonna|about to)) (?:fall|crash|hit|trip|break|bump|knock|tip)\b
  (?<!止まら)(?<!とまら)(?<!止め)(?<!とめ)(?<!やめ)(?<!忘れ)(?<!心配し)(?<!気にし)(?<!遠慮し)(?<!停止し)(?<!待た)(?:ないで(?![すし])|んといて)
  (?<![止と]ま)(?<!やめ)(?<!止め)(?<!忘れ)(?<!心配す)(?<!気にす)(?:る|[歩行動向鳴]く|進む|立つ|[跳飛]ぶ)(?:な(?:よ|って|ってば)?$|んじゃない)
  (?<!止まっちゃ)(?<!止まっては)(?:だめ|駄目|あかん|いけません|いけない|禁止)(?:だ|です|よ|って|ば|で|ー|っ|でしょ)*$|^(?:こら|いやだ|やだ|ぶつかる|落ちる|落ちちゃう|そっちじゃない|[止と]まらない|[止と]まりません)[ーっよぞ]*$
  ^(?:[请請你您先快哎喂都]|千[万萬]|我[说說]|[机機]器[人狗]|狗狗)*(?:[别別](?![的人处處])|不要|不[许許]|不[准準]|不可以|不能|不行|不用(?![谢謝])|甭|禁止|唔好)(?!停|[担擔]心|忘|客[气氣]|害?怕|介意|[紧緊]|着急)
  (?:要|快要?)(?:撞|掉下去|摔)|^不 ?不

emergency: |
  \b(?:emergency (?:stop|halt|brakes?|shutdown)|e ?stop|kill switch)\b|^emergency$|\bstop (?:its an |this is an )?emergency\b
  (?:緊急|紧急|非常|きんきゅう|ひじょう) ?(?:停|ていし|すとっぷ|制[动動]|[刹剎煞][车車])|(?<![紧緊])急停

# An answer is a whole utterance of these words, with at least one of `yes` or of `no`.
"yes": |
  yes|yeah|yep|yup|yea|ok|okay|o k|sure|affirmative|confirm|confirmed|i confirm|go ahead|go for it|do it|please do|proceed|of course|absolutely|certainly|definitely|alright|all right|correct|thats right|sounds good|sure thing|approved|you may
  はい|はーい|うん|ええ|おっけー|おーけー|おっけい|いえす|いいよ|いいですよ|いいとも|どうぞ|お願いします|おねがいします|お願い|おねがい|やって|実行(?:して)?|了解|もちろん|そうです|そうして|承認|確認
  是的?|好的?|[对對]的?|可以|行|确认|确定|確定|同意|[没沒][问問][题題]|[没沒][错錯]|[当當]然|[执執]行|做吧|[开開]始吧|去吧
"no": |
  no|nope|nah|no way|negative|dont|do not|dont do (?:it|that)|do not do (?:it|that)|please dont|not now|not yet|never ?mind|forget it|better not|rather not|absolutely not|of course not|cancel|no need|skip it|wrong
  いいえ|いえ|いや|いやだ|ううん|だめ|駄目|のー|違う|ちがう|違います|ちがいます|やらないで|しないで|やらなくていい|いらない|結構です|けっこうです|やめて|やめとく|きゃんせる|やっぱり?(?:いい|なし)
  (?:不|不要|不用|不行|不是|不[对對]|不好|不可以|不必|不同意|否|别|別|取消|先不要?)了?|算了
courtesy: |
  please|thanks|thank you|robot|now|oh|um+|uh+|well
  ください|です|だよ|よ|ね|あ|えっと|ありがとう
  请|請|谢谢|謝謝|吧|啊|呀|啦|嗯

# Japanese that is written without kana, and could be mistaken for Chinese.
japanese_in_kanji: |
  (?:[0-9一二三四五六七八九十百半歩回度]|c?m|[左右前後]|前進|後退|後進|停止|緊急|非常|中止|回転|旋回|[左右]折|起立|着席|着座|挨拶|礼|敬礼|待機|終了|了解|最高|天才|上手|大丈夫|今何時|何時|時間|現在時刻|状態|残量|脱力|直進| )+
