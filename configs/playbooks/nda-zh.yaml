# 由模型撰写的起点，不构成法律意见。立场适用于双向保密协议。
title: 保密协议
language: zh
items:
  - id: definition
    title: 保密信息的定义
    aliases: [保密信息的范围, 保密范围]
    question: 协议如何界定保密信息？
    look_for: [保密信息 | 商业秘密 | 保密资料 + 是指 | 系指 | 包括但不限于 | 范围包括]
    position: {says: 应当界定保密信息。}

  - id: oral-information
    title: 口头披露
    question: 以口头方式披露的信息是否受保护？
    look_for: [口头 + 披露 | 提供 | 信息]
    ignore: [取代]
    position: {says: 口头披露的信息同样受保护。}

  - id: limited-use
    title: 使用限制
    aliases: [使用目的]
    question: 接收方是否只能为约定目的使用保密信息？
    look_for:
      - 仅 | 只能 | 只可 + 目的 | 用途 + 使用 | 用于
      - 不得 + 用于 | 使用 + 目的 | 用途 | 以外 | 之外
    position: {says: 保密信息仅可用于约定目的。}

  - id: employees
    title: 向员工和顾问披露
    question: 接收方可否向员工、顾问或关联方披露保密信息？
    look_for: [员工 | 雇员 | 顾问 | 关联方 | 工作人员 + 披露 | 知悉 | 接触 + 必要 | 需要 | 必须 | 仅 | 可以]
    position: {says: 仅限确有必要知悉的人员。, clause: optional, must_say: 必要 | 需要 | 必须 | 确需}

  - id: public-information
    title: 公开信息除外
    aliases: [保密义务的例外]
    question: 已经公开的信息是否不属于保密信息？
    look_for: [公众所知 | 公知 | 公有领域 | 公共领域 | 已经公开 | 已公开]
    ignore: [不为公众所知]
    position: {says: 公开信息应当除外。}

  - id: independent-development
    title: 独立开发
    question: 接收方独立开发的信息是否除外？
    look_for: [独立开发 | 独立研发 | 自行开发 | 自行研发]
    position: {says: 独立开发的信息应当除外。}

  - id: compelled-disclosure
    title: 依法披露
    aliases: [强制披露]
    question: 法律、法院或监管机构要求披露时，接收方是否须通知披露方？
    look_for: [法律 | 法院 | 司法 | 监管 | 政府 | 行政机关 + 要求 | 命令 | 强制 + 披露 | 提供]
    position: {says: 依法披露时应当通知披露方。, must_say: 通知 | 告知}

  - id: reverse-engineering
    title: 禁止反向工程
    question: 是否禁止反向工程、反编译或拆解？
    look_for: [反向工程 | 逆向工程 | 反编译 | 反汇编]
    position: {says: 应当禁止反向工程。}

  - id: no-licence
    title: 权利归属
    aliases: [不授予许可, 知识产权]
    question: 保密信息的权利是否仍归披露方所有？
    look_for:
      - 不构成 | 不视为 | 不授予 | 未授予 | 不意味 + 许可 | 转让 | 授权
      - 保密信息 + 所有权 | 知识产权 + 归 | 属于
    position: {says: 披露方保留全部权利。}

  - id: return-or-destroy
    title: 返还或销毁
    question: 协议终止或经要求时，接收方是否须返还或销毁保密信息？
    look_for: [返还 | 归还 | 销毁 | 交还 + 信息 | 资料 | 载体 | 文件]
    position: {says: 保密信息应当返还或销毁。}

  - id: term
    title: 保密期限
    question: 保密义务持续多长时间？
    look_for:
      - 保密期限 | 保密期 | 保密义务 | 有效期 + 年 | 个月 | 永久 | 长期 | 无限期
    position: {says: 保密期限不超过五年。, at_most: 5年, binds: us}

  - id: survival
    title: 义务存续
    question: 协议终止后保密义务是否继续有效？
    look_for: [终止 | 解除 | 届满 + 继续有效 | 仍然有效 | 仍有效 | 仍应 | 不受影响]
    position: {says: 保密义务不因协议终止而消灭。}

  - id: non-solicitation
    title: 禁止招揽
    question: 是否禁止招揽或聘用对方的员工？
    look_for: [不得 + 招揽 | 聘用 | 雇用 | 雇佣 | 引诱 | 挖 + 员工 | 雇员 | 人员]
    position: {says: 限制期不超过一年。, clause: optional, at_most: 1年, binds: us}

  - id: breach
    title: 违约责任
    question: 违反保密义务须承担什么责任？
    look_for: [违反 | 违约 | 泄露 + 赔偿 | 违约金]
    position: {says: 违约方应当赔偿损失。, must_say: 赔偿 | 违约金}

  - id: governing-law
    title: 适用法律
    aliases: [法律适用]
    question: 协议适用何地法律？
    look_for: [协议 | 合同 + 适用 | 管辖 | 解释 + 法律]
    position: {says: 应当约定适用法律。}

  - id: disputes
    title: 争议解决
    question: 争议通过诉讼还是仲裁解决？
    look_for: [争议 | 纠纷 | 协商不成 + 仲裁 | 法院 | 诉讼]
    position: {says: 应当约定法院或仲裁机构。, must_say: 法院 | 仲裁}
