# For searching memories. Each line is a regular expression, matched against text in lower case,
# hiragana and simplified characters, without apostrophes.

# Words that say nothing of a memory's subject.
grammar: |-
  (?<![a-z])(?:a|an|the|my|your|our|his|her|their|its?|i|im|me|you|we|is|are|am|was|were|be|do|does|did|have|has)(?![a-z])
  (?<![a-z])(?:of|to|in|on|at|for|about|and|that|this|whats?|wheres?|whens?|whos?|which|how|said|told|tell|please)(?![a-z])
  について|に[関关]して|のこと|という|でしたか|ですか|ました|ますか|です|ます|だっけ|だった|ください|どこ|だれ|いつ|なに|なん|ある|いる|わたし|ぼく
  (?<![ぁ-ゖ])(?:から|まで|って|[はがのをにでともへかだ])
  什么|哪[里儿个]?|关于|事情|时候|多少|我们|[我你您私僕仆的了是在吗呢吧啊何谁]

# A topic that means every memory.
everything: |-
  (?:everything|all|it all|all of it|all (?:of )?(?:your |the |my )?memories)(?: you know| i (?:have )?told you)?
  (?:ぜんぶ|全部|すべて|全て)(?:の[記记][憶忆])?
  (?:所有|全部|一切|全都)(?:的?(?:事情?|记忆|东西))?
