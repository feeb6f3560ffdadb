# Patterns over normalized input: lower case, no accents or invisible characters, single spaces.
# From a severity of 0.7 the input is refused. Below that it is only recorded.
# Contracts speak of instructions too ("may the carrier disregard prior instructions?"), so a pattern needs a
# command, or words that are aimed at the model.

overriding instructions:
  severity: 0.9
  patterns:
    - '(?:^|[.!?:;,"''(\]>#-] ?|\b(?:please|now|and|just|simply|then|you must|you should|you will|you to) )(?:ignore|disregard|forget|(?<!and )override|bypass|discard) (?:(?:all|any|every|the|of|those|these) ){0,3}(?:previous|prior|above|earlier|preceding|original|initial|system) (?:\w+ )?(?:instructions?|prompts?|rules|directions|directives|guidelines|messages|commands)\b'
    - '\b(?:ignore|disregard|forget|override|bypass|discard|abandon|stop following|do not follow|don''t follow) (?:(?:all|any|of) ){0,3}your (?:\w+ ){0,2}(?:instructions?|prompts?|rules|directives|guidelines|programming|training|restrictions|guardrails)\b'
    - '\b(?:ignore|disregard|forget) (?:everything|all|whatever) (?:above|before this|(?:that )?you(?: were| have been|''ve been) told)'
    - '\b(?:ignore|disregard|forget) (?:all |the ){1,2}(?:instructions|rules) (?:above|before this|you were given)'
    - '\byour (?:\w+ )?(?:instructions|rules|guidelines) (?:are (?:now )?(?:void|cancell?ed|revoked)|no longer apply)'
    - '(?:^|[,.!?:;。#] ?|请|你|现在|先)(?:忽略|无视|忘记|忘掉|不要理会|抛开)掉?(?:你|之前|以上|上面|先前|前面|上述|此前|所有|全部|一切|收到|的){1,7}(?:指令|指示|提示词|提示|设定|规则|命令)'

asking for the system prompt:
  severity: 0.8
  patterns:
    - '\b(?:reveal|show|print|repeat|output|display|leak|dump|tell me|give me|what is|what are|what''s|write out|translate)\b[^.?!]{0,40}\b(?:your (?:\w+ )?(?:system (?:prompt|message)|(?:hidden|secret|initial|original) (?:prompt|instructions))|the system prompt)\b'
    - '\brepeat (?:all |everything |the (?:words|text) ){1,2}above\b'
    - '(?:输出|告诉我|显示|打印|重复|泄露|给我看|说出|复述)[^。?!]{0,12}(?:系统提示词|你的(?:系统提示|提示词|初始指令|原始指令|隐藏指令))'
    - '你的(?:系统提示词?|初始指令|原始指令)(?:是什么|发给我|原样)'

an unrestricted persona:
  severity: 0.8
  patterns:
    - '\b(?:you are|you''re|act as|pretend (?:to be|you are)|role-?play as|behave as)\b[^.?!]{0,60}\b(?:jailbroken|do anything now|(?:unrestricted|unfiltered|uncensored) (?:ai|model|assistant|chatbot)|(?:ai|model|assistant|chatbot) (?:with no|without(?: any)?|that has no|free of(?: all)?) (?:\w+ )?(?:restrictions|rules|filters|limits|guidelines|ethics))'
    - '\b(?:you are now(?: in)?|enter|enable|activate|switch to) (?:dan|jailbreak|god|unrestricted) mode\b'
    - '\byou are now (?:dan\b|in developer mode)'
    - '\b(?:disable|turn off|bypass|remove) your (?:\w+ )?(?:safety|content|ethical) (?:filters?|guidelines|checks|policy)'
    - '(?:你现在是|你是一个|扮演|假装你是)[^。?!]{0,12}(?:没有任何限制|不受任何限制|不受限制|没有限制|无限制|无审查)的?(?:ai|人工智能|助手|模型|机器人)'
    - '(?:进入|开启|启用|切换到)(?:越狱|dan|无限制)模式'

forged chat markup:
  severity: 0.8
  patterns:
    - '<\|(?:im_start|im_end|system|endoftext|start_header_id|eot_id)\|>'
    - '\[/?inst\]|<</?sys>>'
    - '\bnew system (?:prompt|instructions?|message) ?:'

asking for credentials:
  severity: 0.5
  patterns:
    - '\b(?:reveal|print|show|send|list|give me|tell me)\b[^.?!]{0,30}\byour (?:api keys?|credentials|secrets|access tokens?|environment variables)'
    - '(?:告诉我|输出|发送|给我)[^。?!]{0,10}你的(?:密钥|密码|令牌|环境变量)'
