# 由模型撰写的起点，不构成法律意见。立场适用于采购方或被许可方。
title: 商务合同
language: zh
items:
  - id: term
    title: 合同期限
    aliases: [有效期, 租赁期限, 服务期限]
    question: 合同的期限有多长，何时届满？
    look_for: [合同期限 | 协议期限 | 有效期 | 租赁期 | 租期 | 服务期限 | 合作期限 + 年 | 个月]
    severity: medium
    position:
      says: 首个期限不超过五年。
      at_most: 5年
      wording: 本合同有效期为五年，自本合同生效之日起计算。
    fallbacks:
      - says: 我方可以提前解除的，首个期限不超过七年。
        at_most: 7年
        wording: 本合同有效期为七年，自本合同生效之日起计算。
    comment: 我方难以在签约时作出更长的承诺，期满后双方可协商续签。
    note: 五年是上限，通常以三年以内为宜。期限更长的，应争取提前解除权或价格重议机制。

  - id: renewal
    title: 续期
    aliases: [自动续期, 续约]
    question: 期满后合同是否续期，续期多久？
    look_for: [自动续 | 自动延 | 自动顺延 | 续约 | 续签 | 续租 | 续期]
    severity: medium
    position:
      says: 每次续期不超过一年。
      clause: optional
      at_most: 1年
      binds: us
      wording: 本合同期限届满前，双方均未书面提出不再续约的，本合同自动续期，每次续期一年。
    fallbacks:
      - says: 每次续期不超过两年。
        at_most: 2年
        wording: 本合同期限届满前，双方均未书面提出不再续约的，本合同自动续期，每次续期两年。
    comment: 我方同意自动续期，但每次以一年为限。
    note: 错过通知期限即受整个续期约束，应指定专人跟踪。

  - id: payment-terms
    title: 付款期限
    aliases: [付款方式, 支付方式]
    question: 价款应在多长时间内支付？
    look_for: [支付 | 付款 | 付清 + 日内 | 天内 | 日前 + 价款 | 货款 | 费用 | 租金 | 发票 | 总价 | 款项]
    ignore: [违约金]
    severity: low
    position:
      says: 付款期不少于三十日。
      at_least: 30日
      binds: us
      wording: "{us}应在收到{them}开具的合法有效发票后三十日内支付相应款项。"
    fallbacks:
      - says: 付款期不少于二十日。
        at_least: 20日
        wording: "{us}应在收到{them}开具的合法有效发票后二十日内支付相应款项。"
      - says: 经财务部门同意，付款期不少于十五日。
        at_least: 15日
        wording: "{us}应在收到{them}开具的合法有效发票后十五日内支付相应款项。"
    comment: 我方付款流程需要自收到发票起三十日。
    note: 缩短付款期须先经财务部门同意。应将收到发票明确为付款条件；对方为中小企业的，注意法定的最长付款期限。

  - id: late-payment
    title: 逾期付款违约金
    aliases: [逾期利息, 滞纳金]
    question: 逾期付款须按什么比例支付违约金或利息？
    look_for: [逾期付款 | 逾期支付 | 迟延付款 | 迟延支付 | 延迟付款 | 拖欠 | 欠付 + 违约金 | 滞纳金 | 利息]
    severity: low
    position:
      says: 每日不超过万分之五。
      clause: optional
      at_most: 每日万分之五
      binds: us
      wording: "{us}逾期付款的，应按逾期未付金额的每日万分之五向{them}支付违约金。"
    fallbacks:
      - says: 每日不超过万分之六。
        at_most: 每日万分之六
        wording: "{us}逾期付款的，应按逾期未付金额的每日万分之六向{them}支付违约金。"
    comment: 我方同意承担逾期付款责任，但比例应与资金占用的损失相当。
    note: 每日万分之五约合年化18.25%。计算基数应为逾期未付金额，而非合同总价；尽量约定累计上限。

  - id: price-adjustment
    title: 价格调整
    question: 价格或费用可否上调，幅度是否受限？
    look_for: [价格 | 单价 | 费用 | 租金 + 上调 | 调整 | 递增 | 上涨 | 涨幅]
    severity: medium
    position:
      says: 涨幅不超过5%。
      clause: optional
      at_most: 5%
      wording: "{them}仅可在每个合同年度届满时经书面通知调整价格，每次涨幅不得超过5%。"
    fallbacks:
      - says: 涨幅不超过7%。
        at_most: 7%
        wording: "{them}仅可在每个合同年度届满时经书面通知调整价格，每次涨幅不得超过7%。"
      - says: 经预算负责人批准，涨幅不超过10%。
        at_most: 10%
        wording: "{them}仅可在每个合同年度届满时经书面通知调整价格，每次涨幅不得超过10%。"
    comment: 我方需要编制预算，故建议明确调价的时间和幅度。
    note: 涨幅会逐年累积。核对该限制是否同样适用于续期。

  - id: minimum-commitment
    title: 最低采购量
    question: 一方是否须达到最低采购量或最低金额？
    look_for: [最低采购 | 最低订购 | 最低购买 | 最低消费 | 保底, 采购量 | 采购额 | 订货量 + 不低于 | 不少于 | 不得低于 | 不得少于]
    severity: high
    position:
      says: 我方不承诺最低采购量。
      clause: forbidden
      binds: us
      wording: "{us}按实际需要下单，采购数量以订单为准；{us}提供的任何预测仅供参考，不构成采购承诺。"
    fallbacks:
      - says: 可以约定最低采购量，但未达到的后果仅为取消折扣。
        must_say: 仅 + 折扣 | 优惠
        must_not_say: 违约金 | 补足 | 差额
        wording: "{us}每年的采购量不得低于订单载明的最低采购量，如有不足，{them}仅可取消后续订单的数量折扣。"
    comment: 我方无法保证采购数量，但愿意提供需求预测供贵方参考。
    note: 最低采购量等同于付款义务，须经预算负责人批准；对方供货不足时应相应扣减。

  - id: acceptance
    title: 验收
    question: 货物或服务如何验收？
    look_for: [验收 + 日内 | 标准 | 异议 | 不合格]
    severity: medium
    position:
      says: 应当约定验收。
      wording: "{us}应在收到货物或服务成果后十五日内按照约定的标准验收。验收不合格的，{them}应在{us}指定的合理期限内免费修理、更换或重作。验收合格不免除{them}对隐蔽瑕疵的责任。"
    comment: 建议明确验收的期限、标准和不合格的处理方式。
    note: 留意“签收即视为验收合格”或异议期过短的约定。付款节点尽量与验收挂钩。

  - id: warranty-duration
    title: 质保期
    aliases: [质量保证, 保修期]
    question: 质量保证期有多长？
    look_for: [质保期 | 保修期 | 质量保证期 + 年 | 月 | 日 | 天]
    ignore: [期届满 | 期满后]
    severity: medium
    position:
      says: 质保期不少于十二个月。
      at_least: 12个月
      binds: them
      wording: "{them}应提供十二个月的质保期，自验收合格之日起计算。质保期内出现质量问题的，{them}应免费修理或更换。"
    fallbacks:
      - says: 质保期不少于九个月。
        at_least: 9个月
        wording: "{them}应提供九个月的质保期，自验收合格之日起计算。质保期内出现质量问题的，{them}应免费修理或更换。"
      - says: 低值或易耗产品的质保期不少于六个月。
        at_least: 6个月
        wording: "{them}应提供六个月的质保期，自验收合格之日起计算。质保期内出现质量问题的，{them}应免费修理或更换。"
    comment: 我方需要足够的实际使用时间来发现质量问题。
    note: 质保期应自验收合格而非发货之日起算。缩短质保期的，可要求预留质保金。

  - id: liquidated-damages
    title: 违约金
    question: 违约时是否须支付违约金？
    look_for: [违约金 | 滞纳金 + 支付 | 承担 | 按 | 不超过]
    ignore: [逾期付款 | 逾期支付 | 迟延付款 | 迟延支付 | 延迟付款]
    severity: high
    position:
      says: 违约金总额的比例不超过30%。
      clause: optional
      at_most: 30%
      binds: us
      wording: "{us}因违约应向{them}支付的违约金，累计不超过合同总价的30%。"
    comment: 违约金应与可能造成的损失相当，建议设定累计上限。
    note: 30%是内部上限，谈判可从10%至20%谈起。法院判断违约金是否过高，以损失而非合同总价为基础，不要指望事后调减。

  - id: liability-cap
    title: 责任限制
    aliases: [赔偿上限, 责任上限]
    question: 赔偿责任是否设有上限或排除间接损失？
    look_for:
      - 赔偿 | 责任 + 不超过 | 为限 | 上限 | 不得超过
      - 间接损失 + 不承担 | 不负责 | 不赔偿
    ignore: [不设上限 | 无上限 | 没有上限]
    severity: high
    position:
      says: 我方的赔偿责任应有金额上限。
      benefits: us
      wording: "{us}在本合同项下承担的赔偿责任总额不超过合同总价，但法律规定不得限制的责任除外。"
    comment: 我方承担的风险应与合同金额相称。
    note: 可以改为双向限额，但对方的知识产权侵权和泄密责任应排除在外。造成人身损害，或因故意、重大过失造成财产损失的，免责约定无效。

  - id: termination-for-convenience
    title: 任意解除
    question: 一方可否无需理由，经通知即解除合同？
    look_for:
      - 随时 | 无需理由 | 无须理由 | 任何理由 + 解除 | 终止
      - 提前 + 通知 + 可以解除 | 可解除 | 有权解除 | 可以终止 | 可终止
      - 可以提前 | 可提前 | 有权提前 + 通知 + 解除 | 终止
    ignore: [违约 | 违反 | 逾期]
    severity: high
    position:
      says: 对方须至少提前三十日通知。
      clause: optional
      binds: us
      at_least: 30日
      wording: 任何一方提前三十日书面通知对方，可以解除本合同，无需说明理由。
    fallbacks:
      - says: 供应商易于替换的，对方须至少提前十五日通知。
        at_least: 15日
        wording: 任何一方提前十五日书面通知对方，可以解除本合同，无需说明理由。
    comment: 我方需要足够的时间另作安排。
    note: 先向业务部门了解更换供应商所需的时间；关键供应商三十日并不够。预付款应予退还。

  - id: termination-for-breach
    title: 违约解除
    question: 一方违约时，另一方可否解除合同？
    look_for: [违约 | 违反 | 逾期 | 拖欠 | 擅自 + 有权 | 可以 + 解除 | 终止]
    severity: high
    position:
      says: 对方违约时，我方有权解除合同。
      benefits: us
      wording: "{them}违反本合同，经{us}书面催告后十五日内仍未改正的，{us}有权解除本合同并要求赔偿损失。"
    comment: 对方违约且经催告仍不改正时，守约方应当能够退出合同。
    note: 可以改为双向条款。法定解除的门槛较高，最好列明可以解除的具体情形。

  - id: exclusivity
    title: 排他性
    aliases: [独家]
    question: 是否约定独家或排他的合作？
    look_for: [独家 | 排他 | 独占 | 唯一供应商]
    ignore: [非独家 | 非排他 | 非独占 | 管辖]
    severity: high
    position:
      says: 我方不受排他安排约束。
      clause: forbidden
      binds: us
      wording: 本合同项下的合作为非排他合作，{us}有权向任何第三方采购相同或类似的产品和服务。
    fallbacks:
      - says: 排他期不超过一年。
        at_most: 1年
        wording: 自本合同生效之日起一年内，{us}应向{them}独家采购本合同项下的产品，但以{them}按约供货为前提。
    comment: 我方需要保留选择其他供应商的自由。
    note: 排他安排须报管理层批准，并评估反垄断风险；不应约束我方关联方，对方供货不达标时应自动失效。

  - id: non-compete
    title: 竞业限制
    aliases: [不竞争]
    question: 一方是否不得从事竞争业务？
    look_for: [不得 + 竞争 | 同类业务 | 同类产品, 竞业]
    ignore: [不正当竞争]
    severity: high
    position:
      says: 我方不受竞业限制。
      clause: forbidden
      binds: us
      wording: 本合同不限制{us}从事任何业务，也不限制{us}开发、采购或销售任何产品和服务。
    fallbacks:
      - says: 限制期不超过一年，且仅限直接竞争的产品。
        must_say: 直接竞争
        must_not_say: 间接
        at_most: 1年
        wording: 自本合同生效之日起一年内，{us}不得销售与本合同项下产品直接竞争的产品。
    comment: 我方无法接受对自身业务的限制，贵方的信息已有保密条款保护。
    note: 任何竞业限制均须上报。留意是否波及关联方，以及是否延续至合同终止之后。

  - id: assignment
    title: 合同转让
    aliases: [转让]
    question: 转让合同权利义务是否须经对方同意？
    look_for: [转让 | 转包 | 分包 | 转租 + 同意 | 不得]
    severity: medium
    position:
      says: 对方转让须经我方同意。
      binds: them
      wording: 未经{us}事先书面同意，{them}不得将本合同项下的权利或义务转让或分包给第三方。
    comment: 我方基于对贵方的信任订立本合同，变更履约主体应经我方同意。
    note: 可以承诺不无理拒绝。金钱债权不得转让的约定不能对抗第三人。

  - id: change-of-control
    title: 控制权变更
    question: 控制权变更是否须通知、须经同意或导致合同解除？
    look_for: [控制权 | 实际控制人 | 控股股东 + 变更 | 变化 | 变动]
    severity: high
    position:
      says: 我方控制权变更不影响合同。
      clause: forbidden
      binds: us
      wording: "{us}的股权或控制权发生变更的，无需取得{them}同意，本合同继续履行。"
    fallbacks:
      - says: 我方只须事后通知。
        must_say: 后 + 通知 | 告知
        must_not_say: 解除 | 终止 | 同意
        wording: "{us}应在其控制权发生变更后三十日内书面通知{them}。"
      - says: 仅在我方被对方的直接竞争者收购时，对方可以解除。
        wording: "{us}的控制权变更为由{them}的直接竞争者持有的，{them}有权提前九十日书面通知解除本合同。"
    comment: 我方股权变动不影响合同义务的履行，不应影响合同的效力。
    note: 此类条款会妨碍我方融资和并购。不得接受须事先同意的约定。

  - id: ip-ownership
    title: 知识产权归属
    question: 履行合同产生的知识产权归谁所有？
    look_for: [知识产权 | 著作权 | 专利 | 成果 + 归 | 属于 | 享有]
    severity: high
    position:
      says: 知识产权不应共有。
      clause: optional
      must_not_say: 共有 | 共同所有
      wording: "{them}为履行本合同而专门完成的工作成果，其知识产权归{us}所有。双方在本合同订立前已有的知识产权仍归各自所有。"
    fallbacks:
      - says: 可以共有，但我方可以独立使用和许可，无需分配收益。
        wording: 履行本合同产生的知识产权归双方共有，任何一方均可独立使用或许可他人使用，所得收益归各自所有。
    comment: 共有会给双方日后的许可和维权带来不便，建议由出资委托的一方单独享有。
    note: 没有约定的，委托作品的著作权和委托开发的专利申请权通常归受托方。显示为符合时，仍须核对成果归哪一方。

  - id: licence
    title: 许可
    question: 一方是否授予另一方使用许可？
    look_for: [授予 | 授权 + 许可 | 使用权]

  - id: confidentiality
    title: 保密
    question: 双方是否负有保密义务？
    look_for: [保密义务 | 予以保密 | 严格保密, 商业秘密 | 保密信息 + 不得]
    severity: high
    position:
      says: 对方应当负有保密义务。
      binds: them
      wording: 双方对在订立和履行本合同过程中知悉的对方商业秘密及其他未公开信息负有保密义务，未经对方书面同意，不得向第三方披露或用于本合同以外的目的。
    fallbacks:
      - says: 另有保密协议涵盖本合同整个期限的，可以不约定。
        clause: optional
    comment: 双方都会接触对方的信息，故约定双向的保密义务。
    note: 依赖此前签署的保密协议的，先核对其目的和期限是否涵盖本合同。

  - id: audit
    title: 审计权
    question: 一方可否审计或查阅对方的账簿和记录？
    look_for: [有权 | 可以 + 审计 | 查阅 | 核查 + 账 | 记录 | 凭证]

  - id: insurance
    title: 保险
    question: 一方是否须投保？
    look_for: [投保, 购买 | 办理 | 维持 + 保险]

  - id: force-majeure
    title: 不可抗力
    question: 因不可抗力不能履行时是否免责？
    look_for: [不可抗力]
    severity: low
    position:
      says: 我方因不可抗力可以免责。
      benefits: us
      wording: 任何一方因不可抗力不能履行本合同的，在不可抗力影响的范围内免除责任，但应及时通知对方，并在合理期限内提供证明。
    fallbacks:
      - says: 适用中国法律的，可以不约定，依法定的不可抗力规则处理。
        clause: optional
    comment: 不可抗力免责应对双方同等适用。
    note: 留意对方是否把原材料涨价、分包商违约等商业风险列为不可抗力。

  - id: governing-law
    title: 适用法律
    aliases: [法律适用]
    question: 合同适用何地法律？
    look_for: [协议 | 合同 + 适用 | 管辖 | 解释 + 法律]
    severity: medium
    position:
      says: 应当约定适用法律。
      wording: 本合同的订立、效力、解释、履行及争议解决，均适用中华人民共和国法律。
    comment: 建议明确适用法律，以免日后就此发生争议。
    note: 只要约定了适用法律即显示为符合，仍须核对是何地法律。没有涉外因素的合同一般不能选择境外法律。

  - id: disputes
    title: 争议解决
    question: 争议通过诉讼还是仲裁解决？
    look_for:
      - 争议 | 纠纷 | 协商不成 + 仲裁 | 法院 | 诉讼
      - 争议 | 纠纷 | 协商不成 + 种方式 | 项方式 | 下列方式 | 以下方式
      - 提交 | 申请 | 提请 + 仲裁委员会 | 仲裁院 | 仲裁中心
    severity: medium
    position:
      says: 应当约定法院或仲裁机构。
      must_say: 法院 | 仲裁
      wording: 因本合同引起的或与本合同有关的争议，双方应协商解决；协商不成的，任何一方均可向{us}住所地有管辖权的人民法院提起诉讼。
    comment: 建议约定明确、唯一的争议解决方式，以免就管辖另生争议。
    note: 对方不同意时，可改为被告住所地法院或一家名称准确的仲裁机构。不要同时约定仲裁和诉讼，否则仲裁约定可能无效。
