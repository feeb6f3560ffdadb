# Words that play the same part in a contract. A model wrote them. The starters' models see each group as one
# more term, and pairs of nearby groups as others, so what they learn of one word carries over to the rest.
# A group decides nothing: its weight for each item is learned. Word endings do not count, a phrase has at most
# four words or Chinese characters, and the first group to list a phrase keeps it. A change needs a rebuild.
not: not, no, never, neither, nor, cannot, don't, won't, can't, doesn't, isn't, aren't, mustn't, nothing, none, refrain, abstain, forbear, prohibit, forbid, forbidden, barred, precluded, 不得, 不能, 不可, 禁止, 不应, 无权, 不会, 严禁, 不予, 不准
may: may, can, entitled, right to, free to, at liberty, option to, allowed, permitted, elect, 可以, 有权, 有權, 允许
must: shall, must, will, agrees to, undertakes, covenants, obliged, obligated, promise, commit to, has to, have to, need to, 应当, 应, 须, 應, 承诺
without: without, 未经, 未經, 非经, 无需, 无须
unless: unless, except, save, other than, excluding, exception, apart from, but for, carve out, not apply, 除非, 除外, 不适用, 不在此限, 不包括, 不属于
despite: notwithstanding, despite, regardless, irrespective, nevertheless, even if, even after, whether or not, 无论, 不论, 即使, 尽管
if: if, in the event, in case, should, whenever, when, where, 如果, 若, 一旦, 如
only: only, solely, sole purpose, strictly, 仅, 只, 僅
each_party: either party, each party, both parties, neither party, either of us, each of us, either side, mutual, 任何一方, 双方, 各方, 任一方, 雙方
other_party: other party, other side, counterparty, 对方, 另一方, 對方
third_party: third party, third person, anyone else, someone else, anybody else, any other person, other entity, others, outsider, nonparty, another company, 第三方, 第三人, 他人
affiliate: affiliate, subsidiary, group company, parent company, related company, sister company, associated company, holding company, related entity, 关联方, 关联公司, 子公司
staff: employee, staff, personnel, worker, officer, workforce, team member, people, 员工, 雇员, 人员, 職員, 职员, 員工
adviser: adviser, advisor, consultant, attorney, lawyer, counsel, accountant, banker, 顾问, 律师, 会计师
subcontractor: subcontractor, sub contractor, subprocessor, sub processor, subcontract, outsource, 分包, 转包
customers: customer, client, clientele, patron, 客户
contract: agreement, contract, these terms, arrangement, engagement, subscription, order form, statement of work, 合同, 协议, 合約, 協議
terminate: terminate, cancel, cancellation, end this, end the, end it, end an, end your, end our, agreement ends, contract ends, to an end, rescind, rescission, walk away, exit, withdraw from, discontinue, revoke, close your account, break the contract, 解除, 终止, 終止, 解约, 退出, 取消
expire: expire, expiry, expiration, lapse, run out, finish, comes to an end, end of the, end date, 届满, 期满, 到期, 期滿, 屆滿, 结束
begin: commence, begin, start, take effect, effective date, come into force, enter into force, become effective, 生效, 开始, 起算, 之日起
last: continue, remain in, last, run for, subsist, in force, in effect, valid for, endure, carry on, stay in, duration, 有效期, 持续, 继续, 存续, 有效
term: initial term, initial period, minimum period, minimum term, the term, term of, subscription period, contract period, 期限, 期间, 租期
renew: renew, extend, extension, roll over, rollover, prolong, evergreen, nonrenewal, autorenew, 续期, 续约, 续签, 续租, 顺延, 延长, 续展, 展延, 续费, 延续, 延展
automatic: automatic, automatically, auto, tacit, tacitly, 自动, 自動
further: successive, consecutive, further, additional, another, subsequent, extra, 额外
notice: notice, notify, notification, inform the, inform us, inform you, tell, told, advise, alert, warning, let us know, let you know, 通知, 告知, 通报, 报告
before: prior, before, advance, ahead, beforehand, preceding, 提前, 事先, 事前
after: after, following, thereafter, subsequent to, post, afterwards, 后, 後
promptly: promptly, immediately, forthwith, at once, undue delay, as soon as, straight away, right away, 立即, 及时, 即时
within: within, no later than, not later than, 日内, 天内, 日內
day: day, hour, week, 日, 天, 小时, 周
month: month, quarter, 个月, 個月, 季度
year: year, annual, annum, anniversary, 年
number: one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fourteen, fifteen, eighteen, twenty, thirty, forty, fifty, sixty, ninety, hundred, thousand, million, 二, 两, 三, 四, 五, 六, 七, 八, 九, 十
at_will: convenience, any reason, no reason, without cause, without reason, at will, discretion, whenever you like, giving reasons, without fault, for whatever reason, 任意, 无理由, 无因, 任何理由, 说明理由, 单方
any_time: any time, anytime, any point, 随时, 隨時
breach: breach, default, violate, violation, noncompliance, nonperformance, contravene, fails to, failure to, break these, for cause, 违约, 违反, 違約, 違反, 未履行, 不履行
cure: cure, uncured, remedied, unremedied, rectify, correct, fix, put it right, make good, 纠正, 改正, 补救, 整改
insolvency: bankrupt, bankruptcy, insolvent, insolvency, receivership, creditors, liquidation, 破产, 清算
survive: survive, outlast, outlive, 继续有效, 仍然有效, 依然有效
transition: transition, wind down, handover, hand over, migrate, sell off, run off, phase out, changeover, 过渡, 交接
pay: pay, paid, payment, payable, remit, settle, owe, reimburse, 支付, 付款, 付清, 结清, 结算, 缴纳, 给付, 汇入
invoice: invoice, bill, 发票, 账单, 發票
price: price, fee, charge, rate, tariff, rent, subscription cost, 价格, 单价, 费用, 价款, 货款, 租金, 服务费, 價格, 款项
late: late, overdue, past due, arrears, delinquent, unpaid, delay, when due, on time, outstanding, tardy, 逾期, 迟延, 延迟, 拖欠, 欠付, 延误
interest: interest at, interest on, interest of, bear interest, accrue, finance charge, service charge, late fee, late charge, surcharge, 利息, 滞纳金, 利率
percent: percent, per cent, percentage, half, 百分之, 万分之, 千分之
increase: increase, raise, rise, go up, uplift, escalate, put up, adjust, indexation, 上调, 上涨, 递增, 涨幅, 调整, 提高, 调价, 涨价
decrease: decrease, reduce, reduction, lower, discount, cheaper, lowest, 下调, 降低
fixed: fixed, firm, frozen, freeze, locked, unchanged, 固定, 不变
inflation: consumer price index, cpi, rpi, inflation, producer price index, 物价指数
at_most: not exceed, no more than, not more than, maximum, cap, ceiling, up to, limited to, at most, be more than, 不超过, 上限, 为限, 最高, 為限, 不高于, 限于
at_least: minimum, at least, not less than, no less than, no fewer than, floor, quota, take or pay, 最低, 不低于, 不少于, 至少, 保底, 低于, 少于
exceed: exceed, excess, more than, above, overage, over the, greater than, go over, 超过, 超出
shortfall: shortfall, fall short, deficiency, the difference, 差额, 不足
buy: buy, purchase, order, procure, source from, spend, stock, 采购, 购买, 订购, 订货, 採購, 进货
sell: sell, sold, sale, resell, distribute, market, promote, supply, offer, 销售, 经销, 出售, 推广, 代理, 供应
quantity: quantity, volume, unit, usage, seat, user, tonne, ton, capacity, allowance, 数量, 采购量, 用量
goods: product, goods, merchandise, equipment, deliverable, 产品, 货物, 商品, 设备
service: service, platform, software, application, 服务, 软件, 平台
revenue: revenue, profit, net sales, gross sales, receipts, proceeds, turnover, income, earnings, margin, takings, 收入, 利润, 销售额, 收益
share: share, split, royalty, commission, divide, portion, cut of, 分成, 提成, 分享
favourable: favorable, favourable, favored, favoured, better, best price, best terms, advantageous, preferential, as good as, worse, 优惠
exclusive: exclusive, exclusivity, sole supplier, sole distributor, sole source, sole provider, only supplier, only from, its requirements, 独家, 排他, 独占, 唯一, 獨家
nonexclusive: nonexclusive, 非独家, 非排他, 非独占
compete: compete, competitor, competitive, competition, rival, noncompete, noncompetition, similar product, similar service, similar business, same business, 竞争, 竞业, 同类, 競爭, 竞品, 类似, 相似
engage: engage in, carry on a, operate, participate, work for, deal with, do business, involved in, set up, 从事, 经营, 参与
territory: territory, region, area, radius, country, 区域, 地区
solicit: solicit, entice, induce, poach, lure, divert, canvass, approach, persuade, nonsolicitation, encourage, tempt, 招揽, 引诱, 劝诱, 挖, 诱使, 唆使, 游说
hire: hire, employ, employment, recruit, job, take on, 雇用, 聘用, 招聘, 雇佣, 录用, 聘请
disparage: disparage, derogatory, denigrate, defame, defamatory, criticize, criticise, badmouth, tarnish, disrepute, malign, slander, libel, speak ill, negative statement, negative comment, belittle, discredit, 诋毁, 贬损
reputation: reputation, goodwill, good name, image, 声誉, 商誉
first_right: first refusal, first offer, first negotiation, first right, first option, first opportunity, first chance, first look, first be offered, preemptive, pre emptive, pre emption, right to match, priority right, 优先
assign: assign, transfer, delegate, novate, cede, convey, make over, pass on, 转让, 转移, 轉讓, 让与, 移转
nontransferable: nontransferable, nonassignable, nonsublicensable, nontransferrable, personal to, 不可转让
consent: consent, approval, approve, permission, authorization, authorisation, sign off, agrees in writing, agreed in writing, 同意, 批准, 许可后
control: change of control, change in control, control, ownership of the, change of ownership, change in ownership, voting, shareholder, shareholding, stockholder, equity, majority, 控制权, 控制人, 股权, 股东, 控股
merger: merger, merge, acquisition, acquired by, takeover, taken over, consolidation, amalgamation, reorganization, reorganisation, substantially all, bought by, buyout, 合并, 收购, 重组, 分立, 并购
change: change, modify, modification, amend, alter, vary, revise, update, 变更, 修改, 变化, 变动
own: own, owner, ownership, property of, belong, vest, title, 所有权, 归属, 所有, 归, 享有
ip: intellectual property, patent, copyright, trademark, trade mark, invention, know how, ip, ipr, 知识产权, 专利, 著作权, 商标, 版权
work_product: work product, improvement, foreground, made for hire, results, derivative, 成果
create: develop, create, conceive, devise, invent, 开发, 研发, 创作
joint: joint, jointly, co own, co owner, undivided, in common, together, equally, 共同, 共有
licence: license, licence, right to use, 许可, 授权, 使用权, 許可
sublicence: sublicense, sublicence, sub license, sub licence, 分许可, 转授权
grant: grant, give, confer, 授予, 赋予
perpetual: perpetual, perpetuity, irrevocable, forever, permanent, indefinite, indefinitely, all time, everlasting, 永久, 不可撤销, 长期, 无限期
unlimited: unlimited, uncapped, without limit, no limit, any number, enterprise wide, as many, unrestricted, 无限
escrow: escrow, deposit, 托管
source_code: source code, source materials, 源代码, 源码
challenge: contest, challenge, attack, oppose, impugn, question the, 质疑, 异议
sue: sue, suit, lawsuit, litigation, legal action, proceeding, claim, 起诉, 诉讼, 索赔
validity: validity, invalid, enforceability, 效力
audit: audit, auditor, inspect, examine, examination, look at, verify, check, visit, 审计, 检查, 查阅, 核查, 稽核, 审查, 查核
records: books, records, ledger, accounts, logs, 账簿, 记录, 账目, 凭证
premises: premises, facility, site, factory, plant, warehouse, 场所, 现场, 工厂
warranty: warrant, warranty, guarantee, guaranty, 保证, 质保, 保修, 保固
defect: defect, fault, faulty, error, nonconforming, nonconformity, malfunction, bug, workmanship, flaw, 缺陷, 瑕疵, 故障, 质量问题, 不合格
repair: repair, replace, reperform, re perform, 维修, 更换, 修理, 修复
deliver: deliver, delivery, shipment, ship, installation, 交付, 交货, 到货
acceptance: acceptance, 验收, 检验, 驗收
indemnify: indemnify, indemnity, indemnification, harmless, defend, make whole, compensate, 赔偿, 补偿, 賠償
liable: liable, liability, responsible, responsibility, answerable, exposure, 责任, 責任
limit: limit, limitation, exclude, exclusion, restrict, restriction, disclaim, 限制, 限额
total: aggregate, total, cumulative, entire liability, overall, 累计, 总额, 总计
loss: damages, loss, harm, injury, 损失, 损害, 損失
indirect: indirect, consequential, incidental, punitive, exemplary, lost profits, special damages, 间接, 可得利益
misconduct: gross negligence, willful, wilful, fraud, fraudulent, misconduct, deliberate, intentional, death, 故意, 重大过失, 欺诈
penalty: liquidated damages, penalty, termination fee, cancellation fee, termination charge, cancellation charge, exit fee, break fee, breakup fee, kill fee, forfeit, pre estimate, agreed damages, lump sum, fixed sum, 违约金, 罚金, 罚款, 違約金, 赔偿金
insurance: insurance, insure, insurer, coverage, underwriter, 保险, 投保, 保險, 保单, 责任险
maintain: maintain, keep, kept, carry, hold, held, obtain, 保持, 维持
confidential: confidential, confidence, secret, secrecy, proprietary, nonpublic, private, evaluation material, nondisclosure, 保密, 秘密, 机密, 機密
information: information, material, document, 信息, 资料, 資料, 資訊, 文件
disclose: disclose, disclosure, divulge, reveal, communicate, release, publish, make available, leak, 披露, 泄露, 透露, 泄漏, 揭露, 洩漏
use: use, utilize, utilise, exploit, 使用, 利用, 用于
purpose: purpose, in order to, 目的, 用途
protect: protect, safeguard, precaution, secure, security, guard, 保护, 安全
care: degree of care, standard of care, reasonable care, same care, diligence, as carefully, 注意义务, 谨慎
need_to_know: need to know, need access, require access, needs it, who need, 必要, 需要知, 知悉
marked: marked, label, labelled, stamp, legend, designated as, identified as, 标明, 标注, 注明, 标记
oral: oral, orally, verbal, verbally, spoken, visual, conversation, 口头, 口頭, 口述
means: means, defined, refers to, definition, 是指, 系指, 係指, 定义
public: public domain, public, publicly, generally known, generally available, common knowledge, 公开, 公众, 公知, 公開
independent: independent, independently, on its own, from scratch, without reference, 独立, 自行, 獨立, 自主
lawfully: lawfully, rightfully, legitimately, 合法
compelled: subpoena, compel, court order, by law, legal process, legally required, summons, protective order, 依法, 传票, 强制
authority: regulator, regulatory, government, governmental, authority, law enforcement, police, stock exchange, 政府, 监管, 机关, 司法
copy: copy, reproduce, reproduction, duplicate, photocopy, replicate, 复制, 副本, 复印
reverse_engineer: reverse engineer, decompile, disassemble, take apart, deconstruct, decode, 反向工程, 逆向, 反编译, 拆解, 反汇编
return: return, give back, hand back, send back, surrender, deliver up, redeliver, export, 返还, 归还, 退还, 交还, 返還
destroy: destroy, destruction, delete, erase, erasure, purge, wipe, shred, expunge, dispose, 销毁, 删除, 銷毀, 清除
retain: retain, retention, archive, archival, backup, back up, 保留, 留存, 备份
request: request, demand, ask, 要求
existence: existence, the fact that, discussions, negotiations, talks, 洽谈, 谈判
publicity: press release, announce, publicity, advertise, logo, case study, testimonial, customer list, 宣传
memory: memory, residual, remember, recollection, mental impression, 记忆
injunction: injunction, injunctive, equitable, specific performance, irreparable, restraining order, interdict, 禁令
beneficiary: beneficiary, enforce, benefit of, 受益人
force_majeure: force majeure, act of god, acts of god, reasonable control, beyond its control, beyond our control, outside its control, outside our control, beyond the control, unforeseeable, unavoidable, 不可抗力, 不能预见, 无法预见, 不能避免
disaster: earthquake, flood, fire, war, strike, riot, epidemic, pandemic, terrorism, disaster, storm, embargo, 地震, 洪水, 战争, 疫情, 灾害, 台风
excused: excuse, relieved, exempt, released from, 免除, 免责
govern: govern, construe, interpret, subject to the law, 适用, 管辖, 解释, 准据法, 適用
law: law, legislation, statute, 法律, 法规
forum: court, jurisdiction, venue, tribunal, 法院
arbitration: arbitration, arbitrator, arbitral, mediation, 仲裁, 调解
dispute: dispute, controversy, disagreement, 争议, 纠纷, 爭議
suspend: suspend, suspension, disable, block, pause, cut off, switch off, shut off, deactivate, throttle, lock, 暂停, 中止
uptime: uptime, availability, downtime, outage, unavailable, service level, sla, response time, 可用性
credit: credit, refund, rebate, 退款
data: data, content, input, 数据
personal_data: personal data, personal information, personally identifiable, 个人信息
anonymous: anonymize, anonymise, anonymous, de identified, deidentified, aggregated data, statistics, analytics, benchmark, telemetry, 匿名
improve: improve the, improve our, improve its, enhance, product development, research, 改进
train: train, fine tune, retrain, teach, 训练
ai: machine learning, artificial intelligence, ai, model, algorithm, llm, neural, 人工智能, 模型
controls: encrypt, encryption, firewall, iso 27001, soc 2, penetration test, access control, organisational measures, organizational measures, authentication, 加密
incident: incident, data breach, security breach, unauthorized access, unauthorised access, compromise, hack, intrusion, 安全事件
abroad: outside the, abroad, overseas, third country, cross border, offshore, international transfer, contractual clauses, adequacy, eea, european economic area, 境外, 跨境
instructions: instruction, instruct, direction, 指示
data_subject: data subject, individual, consumer, 个人
assist: assist, assistance, help, cooperate, co operate, support, 协助, 配合
assessment: impact assessment, dpia, prior consultation, risk assessment, 影响评估
process: process, store, host, handle, 处理, 存储
