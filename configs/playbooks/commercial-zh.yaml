# 由模型撰写的起点，不构成法律意见。立场适用于采购方或被许可方。
title: 商务合同
language: zh
items:
  - id: term
    title: 合同期限
    aliases: [有效期, 租赁期限, 服务期限]
    question: 合同的期限有多长，何时届满？
    look_for: [合同期限 | 协议期限 | 有效期 | 租赁期 | 租期 | 服务期限 | 合作期限 + 年 | 个月]
    position: {says: 首个期限不超过五年。, at_most: 5年}

  - id: renewal
    title: 续期
    aliases: [自动续期, 续约]
    question: 期满后合同是否续期，续期多久？
    look_for: [自动续 | 自动延 | 自动顺延 | 续约 | 续签 | 续租 | 续期]
    position: {says: 每次续期不超过一年。, clause: optional, at_most: 1年, binds: us}

  - id: payment-terms
    title: 付款期限
    aliases: [付款方式, 支付方式]
    question: 价款应在多长时间内支付？
    look_for: [支付 | 付款 | 付清 + 日内 | 天内 | 日前 + 价款 | 货款 | 费用 | 租金 | 发票 | 总价 | 款项]
    ignore: [违约金]
    position: {says: 付款期不少于三十日。, at_least: 30日, binds: us}

  - id: late-payment
    title: 逾期付款违约金
    aliases: [逾期利息, 滞纳金]
    question: 逾期付款须按什么比例支付违约金或利息？
    look_for: [逾期付款 | 逾期支付 | 迟延付款 | 迟延支付 | 延迟付款 | 拖欠 | 欠付 + 违约金 | 滞纳金 | 利息]
    position: {says: 每日不超过万分之五。, clause: optional, at_most: 每日万分之五, binds: us}

  - id: price-adjustment
    title: 价格调整
    question: 价格或费用可否上调，幅度是否受限？
    look_for: [价格 | 单价 | 费用 | 租金 + 上调 | 调整 | 递增 | 上涨 | 涨幅]
    position: {says: 涨幅不超过5%。, clause: optional, at_most: 5%}

  - id: minimum-commitment
    title: 最低采购量
    question: 一方是否须达到最低采购量或最低金额？
    look_for: [最低采购 | 最低订购 | 最低购买 | 最低消费 | 保底, 采购量 | 采购额 | 订货量 + 不低于 | 不少于 | 不得低于 | 不得少于]
    position: {says: 我方不承诺最低采购量。, clause: forbidden, binds: us}

  - id: acceptance
    title: 验收
    question: 货物或服务如何验收？
    look_for: [验收 + 日内 | 标准 | 异议 | 不合格]
    position: {says: 应当约定验收。}

  - id: warranty-duration
    title: 质保期
    aliases: [质量保证, 保修期]
    question: 质量保证期有多长？
    look_for: [质保期 | 保修期 | 质量保证期 + 年 | 月 | 日 | 天]
    ignore: [期届满 | 期满后]
    position: {says: 质保期不少于十二个月。, at_least: 12个月, binds: them}

  - id: liquidated-damages
    title: 违约金
    question: 违约时是否须支付违约金？
    look_for: [违约金 | 滞纳金 + 支付 | 承担 | 按 | 不超过]
    ignore: [逾期付款 | 逾期支付 | 迟延付款 | 迟延支付 | 延迟付款]
    position: {says: 违约金总额的比例不超过30%。, clause: optional, at_most: 30%, binds: us}

  - id: liability-cap
    title: 责任限制
    aliases: [赔偿上限, 责任上限]
    question: 赔偿责任是否设有上限或排除间接损失？
    look_for:
      - 赔偿 | 责任 + 不超过 | 为限 | 上限 | 不得超过
      - 间接损失 + 不承担 | 不负责 | 不赔偿
    ignore: [不设上限 | 无上限 | 没有上限]
    position: {says: 我方的赔偿责任应有金额上限。, benefits: us}

  - id: termination-for-convenience
    title: 任意解除
    question: 一方可否无需理由，经通知即解除合同？
    look_for:
      - 随时 | 无需理由 | 无须理由 | 任何理由 + 解除 | 终止
      - 提前 + 通知 + 可以解除 | 可解除 | 有权解除 | 可以终止 | 可终止
      - 可以提前 | 可提前 | 有权提前 + 通知 + 解除 | 终止
    ignore: [违约 | 违反 | 逾期]
    position: {says: 对方须至少提前三十日通知。, clause: optional, binds: us, at_least: 30日}

  - id: termination-for-breach
    title: 违约解除
    question: 一方违约时，另一方可否解除合同？
    look_for: [违约 | 违反 | 逾期 | 拖欠 | 擅自 + 有权 | 可以 + 解除 | 终止]
    position: {says: 对方违约时，我方有权解除合同。, benefits: us}

  - id: exclusivity
    title: 排他性
    aliases: [独家]
    question: 是否约定独家或排他的合作？
    look_for: [独家 | 排他 | 独占 | 唯一供应商]
    ignore: [非独家 | 非排他 | 非独占 | 管辖]
    position: {says: 我方不受排他安排约束。, clause: forbidden, binds: us}

  - id: non-compete
    title: 竞业限制
    aliases: [不竞争]
    question: 一方是否不得从事竞争业务？
    look_for: [不得 + 竞争 | 同类业务 | 同类产品, 竞业]
    ignore: [不正当竞争]
    position: {says: 我方不受竞业限制。, clause: forbidden, binds: us}

  - id: assignment
    title: 合同转让
    aliases: [转让]
    question: 转让合同权利义务是否须经对方同意？
    look_for: [转让 | 转包 | 分包 | 转租 + 同意 | 不得]
    position: {says: 对方转让须经我方同意。, binds: them}

  - id: change-of-control
    title: 控制权变更
    question: 控制权变更是否须通知、须经同意或导致合同解除？
    look_for: [控制权 | 实际控制人 | 控股股东 + 变更 | 变化 | 变动]
    position: {says: 我方控制权变更不影响合同。, clause: forbidden, binds: us}

  - id: ip-ownership
    title: 知识产权归属
    question: 履行合同产生的知识产权归谁所有？
    look_for: [知识产权 | 著作权 | 专利 | 成果 + 归 | 属于 | 享有]
    position: {says: 知识产权不应共有。, clause: optional, must_not_say: 共有 | 共同所有}

  - id: licence
    title: 许可
    question: 一方是否授予另一方使用许可？
    look_for: [授予 | 授权 + 许可 | 使用权]

  - id: confidentiality
    title: 保密
    question: 双方是否负有保密义务？
    look_for: [保密义务 | 予以保密 | 严格保密, 商业秘密 | 保密信息 + 不得]
    position: {says: 对方应当负有保密义务。, binds: them}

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
    position: {says: 我方因不可抗力可以免责。, benefits: us}

  - id: governing-law
    title: 适用法律
    aliases: [法律适用]
    question: 合同适用何地法律？
    look_for: [协议 | 合同 + 适用 | 管辖 | 解释 + 法律]
    position: {says: 应当约定适用法律。}

  - id: disputes
    title: 争议解决
    question: 争议通过诉讼还是仲裁解决？
    look_for:
      - 争议 | 纠纷 | 协商不成 + 仲裁 | 法院 | 诉讼
      - 争议 | 纠纷 | 协商不成 + 种方式 | 项方式 | 下列方式 | 以下方式
      - 提交 | 申请 | 提请 + 仲裁委员会 | 仲裁院 | 仲裁中心
    position: {says: 应当约定法院或仲裁机构。, must_say: 法院 | 仲裁}
