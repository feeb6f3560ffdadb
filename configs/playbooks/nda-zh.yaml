# 由模型撰写的起点，不构成法律意见。立场适用于双向保密协议。
title: 保密协议
language: zh
items:
  - id: definition
    title: 保密信息的定义
    aliases: [保密信息的范围, 保密范围]
    question: 协议如何界定保密信息？
    look_for: [保密信息 | 商业秘密 | 保密资料 + 是指 | 系指 | 包括但不限于 | 范围包括]
    severity: high
    position:
      says: 应当界定保密信息。
      wording: 本协议所称保密信息，是指一方以任何形式向另一方披露的未公开的技术信息和经营信息，包括但不限于技术方案、源代码、客户资料、价格、财务数据和商业计划。
    comment: 建议明确保密信息的范围，便于双方履行。
    note: 其余义务均以此定义为基础。核对是否涵盖我方关联方的信息及签约前已披露的信息；不要限于构成商业秘密的信息。

  - id: oral-information
    title: 口头披露
    question: 以口头方式披露的信息是否受保护？
    look_for: [口头 + 披露 | 提供 | 信息]
    ignore: [取代]
    severity: medium
    position:
      says: 口头披露的信息同样受保护。
      wording: 以口头、演示或现场参观方式披露的信息同样属于保密信息，无论事后是否经书面确认。
    comment: 双方会在会议和演示中交流大量信息，应与书面资料同等保护。
    note: 对方要求事后书面确认的，确认期不应短于三十日，且确认前同样受保护。

  - id: limited-use
    title: 使用限制
    aliases: [使用目的]
    question: 接收方是否只能为约定目的使用保密信息？
    look_for:
      - 仅 | 只能 | 只可 + 目的 | 用途 + 使用 | 用于
      - 不得 + 用于 | 使用 + 目的 | 用途 | 以外 | 之外
    severity: high
    position:
      says: 保密信息仅可用于约定目的。
      wording: 任何一方仅可为本协议约定的目的使用对方的保密信息，不得将其用于任何其他用途。
    comment: 仅约定不得披露，尚不能防止自行使用，故补充使用目的的限制。
    note: 此项不作让步。同时核对约定的目的是否足够具体。

  - id: employees
    title: 向员工和顾问披露
    question: 接收方可否向员工、顾问或关联方披露保密信息？
    look_for: [员工 | 雇员 | 顾问 | 关联方 | 工作人员 + 披露 | 知悉 | 接触 + 必要 | 需要 | 必须 | 仅 | 可以]
    severity: medium
    position:
      says: 仅限确有必要知悉的人员。
      clause: optional
      must_say: 必要 | 需要 | 必须 | 确需
      wording: 任何一方仅可向为本协议目的确有必要知悉的员工和专业顾问披露对方的保密信息，并应对上述人员的保密行为承担责任。
    fallbacks:
      - says: 可向已签署书面保密承诺的人员披露。
        must_say: 签署 | 签订 + 保密承诺 | 保密协议
        wording: 任何一方仅可向已签署书面保密承诺的员工和专业顾问披露对方的保密信息，并应对上述人员的保密行为承担责任。
    comment: 知悉范围应限于确有需要的人员。
    note: 对方与我方存在竞争关系的，应要求列明人员名单。

  - id: public-information
    title: 公开信息除外
    aliases: [保密义务的例外]
    question: 已经公开的信息是否不属于保密信息？
    look_for: [公众所知 | 公知 | 公有领域 | 公共领域 | 已经公开 | 已公开]
    ignore: [不为公众所知]
    severity: medium
    position:
      says: 公开信息应当除外。
      wording: 披露时已经公开的信息，或披露后非因接收方违约而为公众所知的信息，不属于保密信息。
    comment: 公开信息除外是保密协议的通常安排。
    note: 须保留“非因接收方违约”的限定，以免泄密者借此免责。

  - id: independent-development
    title: 独立开发
    question: 接收方独立开发的信息是否除外？
    look_for: [独立开发 | 独立研发 | 自行开发 | 自行研发]
    severity: medium
    position:
      says: 独立开发的信息应当除外。
      wording: 接收方未使用披露方的保密信息而独立开发的信息，不属于保密信息。
    comment: 双方各自的独立研发不应受本协议影响。
    note: 我方在同一领域有研发的，此项尤为重要。可以同意以书面记录举证。

  - id: compelled-disclosure
    title: 依法披露
    aliases: [强制披露]
    question: 法律、法院或监管机构要求披露时，接收方是否须通知披露方？
    look_for: [法律 | 法院 | 司法 | 监管 | 政府 | 行政机关 + 要求 | 命令 | 强制 + 披露 | 提供]
    severity: medium
    position:
      says: 依法披露时应当通知披露方。
      must_say: 通知 | 告知
      wording: 一方按照法律规定或司法、监管机关的要求必须披露对方保密信息的，应在法律允许的范围内事先书面通知对方，并仅披露被要求的部分。
    comment: 事先通知可使信息所有方有机会采取保护措施。
    note: 确实无法事先通知的，可以接受披露后立即通知。

  - id: reverse-engineering
    title: 禁止反向工程
    question: 是否禁止反向工程、反编译或拆解？
    look_for: [反向工程 | 逆向工程 | 反编译 | 反汇编]
    severity: medium
    position:
      says: 应当禁止反向工程。
      wording: 任何一方不得对对方提供的软件、样品或设备进行反向工程、反编译或拆解。
    fallbacks:
      - says: 我方不提供软件、样品或样机的，可以不约定。
        clause: optional
    comment: 样品和软件仅供评估之用，不应被拆解分析。
    note: 我方提供软件、样品或样机的，必须保留。采用备选立场前先向业务部门确认。

  - id: no-licence
    title: 权利归属
    aliases: [不授予许可, 知识产权]
    question: 保密信息的权利是否仍归披露方所有？
    look_for:
      - 不构成 | 不视为 | 不授予 | 未授予 | 不意味 + 许可 | 转让 | 授权
      - 保密信息 + 所有权 | 知识产权 + 归 | 属于
    severity: low
    position:
      says: 披露方保留全部权利。
      wording: 保密信息的所有权及相关知识产权均归披露方所有。保密信息的披露不构成任何权利的转让或许可。
    comment: 此条仅确认披露信息不导致权利转移。
    note: 留意其他条款是否将反馈意见或改进成果归于对方。

  - id: return-or-destroy
    title: 返还或销毁
    question: 协议终止或经要求时，接收方是否须返还或销毁保密信息？
    look_for: [返还 | 归还 | 销毁 | 交还 + 信息 | 资料 | 载体 | 文件]
    severity: medium
    position:
      says: 保密信息应当返还或销毁。
      wording: 本协议终止或披露方提出书面要求后十日内，接收方应返还或销毁全部保密信息及其载体，并书面确认。
    comment: 合作结束后，双方均应能够收回各自的信息。
    note: 可以允许对方保留依法须留存的资料和系统备份，但须继续保密。

  - id: term
    title: 保密期限
    question: 保密义务持续多长时间？
    look_for:
      - 保密期限 | 保密期 | 保密义务 | 有效期 + 年 | 个月 | 永久 | 长期 | 无限期
    severity: medium
    position:
      says: 保密期限不超过五年。
      at_most: 5年
      binds: us
      wording: 本协议项下的保密期限为五年，自本协议生效之日起计算。
    fallbacks:
      - says: 保密期限不超过七年。
        at_most: 7年
        wording: 本协议项下的保密期限为七年，自本协议生效之日起计算。
      - says: 涉及长期有价值的技术信息的，保密期限不超过十年。
        at_most: 10年
        wording: 本协议项下的保密期限为十年，自本协议生效之日起计算。
    comment: 固定期限便于双方管理，多数经营信息届时也已失去时效。
    note: 我方披露商业秘密的，应另行约定其保密义务持续至该信息公开之日。

  - id: survival
    title: 义务存续
    question: 协议终止后保密义务是否继续有效？
    look_for: [终止 | 解除 | 届满 + 继续有效 | 仍然有效 | 仍有效 | 仍应 | 不受影响]
    severity: medium
    position:
      says: 保密义务不因协议终止而消灭。
      wording: 本协议解除或终止后，双方对此前已获得的保密信息所负的保密义务在保密期限内继续有效。
    comment: 协议提前终止的，已披露的信息仍应受到保护。
    note: 应与保密期限一并审查。对方可随时解除而义务又不存续的，我方实际上得不到保护。

  - id: non-solicitation
    title: 禁止招揽
    question: 是否禁止招揽或聘用对方的员工？
    look_for: [不得 + 招揽 | 聘用 | 雇用 | 雇佣 | 引诱 | 挖 + 员工 | 雇员 | 人员]
    severity: low
    position:
      says: 限制期不超过一年。
      clause: optional
      at_most: 1年
      binds: us
      wording: 自本协议生效之日起一年内，任何一方不得主动招揽对方参与本项目的员工，但面向公众的招聘除外。
    fallbacks:
      - says: 限制期不超过十八个月。
        at_most: 18个月
        wording: 自本协议生效之日起十八个月内，任何一方不得主动招揽对方参与本项目的员工，但面向公众的招聘除外。
      - says: 限制期不超过两年。
        at_most: 2年
        wording: 自本协议生效之日起两年内，任何一方不得主动招揽对方参与本项目的员工，但面向公众的招聘除外。
    comment: 我方可以接受双向、短期且限于项目人员的限制，但不应影响正常招聘。
    note: 同意前告知人力资源部门。尽量只限制主动招揽，不限制录用。

  - id: breach
    title: 违约责任
    question: 违反保密义务须承担什么责任？
    look_for: [违反 | 违约 | 泄露 + 赔偿 | 违约金]
    severity: high
    position:
      says: 违约方应当赔偿损失。
      must_say: 赔偿 | 违约金
      wording: 任何一方违反本协议的，应立即停止违约行为，并赔偿对方因此遭受的损失，包括为维权支出的合理的律师费、公证费和调查费。
    comment: 保密义务需要有相应的违约责任，本条对双方同等适用。
    note: 泄密损失难以举证。我方主要是披露方的，可争取约定违约金；主要是接收方的，应避免高额违约金。

  - id: governing-law
    title: 适用法律
    aliases: [法律适用]
    question: 协议适用何地法律？
    look_for: [协议 | 合同 + 适用 | 管辖 | 解释 + 法律]
    severity: medium
    position:
      says: 应当约定适用法律。
      wording: 本协议的订立、效力、解释、履行及争议解决，均适用中华人民共和国法律。
    comment: 建议明确适用法律，以免日后就此发生争议。
    note: 只要约定了适用法律即显示为符合，仍须核对是何地法律。没有涉外因素的合同一般不能选择境外法律。

  - id: disputes
    title: 争议解决
    question: 争议通过诉讼还是仲裁解决？
    look_for: [争议 | 纠纷 | 协商不成 + 仲裁 | 法院 | 诉讼]
    severity: medium
    position:
      says: 应当约定法院或仲裁机构。
      must_say: 法院 | 仲裁
      wording: 因本协议引起的或与本协议有关的争议，双方应协商解决；协商不成的，任何一方均可向{us}住所地有管辖权的人民法院提起诉讼。
    comment: 建议约定明确、唯一的争议解决方式，以免就管辖另生争议。
    note: 对方不同意时，可改为被告住所地法院或一家名称准确的仲裁机构。不要同时约定仲裁和诉讼，否则仲裁约定可能无效。
