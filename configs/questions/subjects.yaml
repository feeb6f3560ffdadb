# What a question can be about. en.yaml and zh.yaml have the ways of asking about each.
#
# title     in English and in Chinese
# term      the key term that answers it
# items     the starters' items that answer it. `nda/term` is that starter's alone
# look_for  keywords for a clause that no starter has, or that none has in that language
# kind      what the clause is to the side that is asked about: a right, a duty or a restriction
# asking    the subject that answers in its place when a date, a period or a notice is asked for

contract-type: {title: [Contract type, 合同类型], term: contract_type}
parties: {title: [Parties, 当事人], term: parties}
agreement-date: {title: [Agreement date, 签订日期], term: agreement_date}
effective-date: {title: [Effective date, 生效日期], term: effective_date}
initial-term: {title: [Initial term, 合同期限], term: initial_term, items: [term], asking: {date: expiry-date}}
expiry-date: {title: [Expiry date, 到期日], term: expiry_date, items: [term], asking: {period: initial-term}}
renewal:
  title: [Renewal, 续期]
  term: renewal
  items: [renewal]
  asking: {notice: renewal-notice, period: renewal-term}
renewal-term: {title: [Renewal term, 续期期限], term: renewal_term, items: [renewal], asking: {notice: renewal-notice}}
renewal-notice: {title: [Notice to stop renewal, 不续期通知], term: renewal_notice, items: [renewal-notice, renewal]}
termination-for-convenience:
  title: [Termination for convenience, 任意解除]
  items: [termination-for-convenience]
  kind: right
  asking: {notice: termination-notice}
termination-notice:
  title: [Notice to terminate for convenience, 任意解除的通知期]
  term: termination_notice
  items: [termination-for-convenience]
  kind: right
termination-for-breach: {title: [Termination for breach, 违约解除], items: [termination-for-breach], kind: right}
termination-for-insolvency:
  title: [Termination for insolvency, 破产解除]
  look_for:
    - terminate | termination | default + insolvent | insolvency | bankrupt | bankruptcy | liquidation | receiver | creditors
    - becomes insolvent | becomes bankrupt | benefit of creditors | benefit of its creditors
    - 解除 | 终止 + 破产 | 清算 | 资不抵债
  kind: right
post-termination: {title: [Duties after termination, 终止后的义务], items: [post-termination], kind: duty}
payment-terms: {title: [Payment terms, 付款期限], term: payment_terms, items: [payment-terms]}
late-payment: {title: [Interest on late payment, 逾期付款责任], items: [late-payment], kind: duty}
price-restrictions: {title: [Price changes, 价格调整], items: [price-restrictions, fee-increases, price-adjustment]}
most-favoured-nation: {title: [Most favoured nation, 最惠待遇], items: [most-favoured-nation], look_for: [最惠 | 最优惠], kind: duty}
minimum-commitment: {title: [Minimum commitment, 最低采购量], items: [minimum-commitment], kind: duty}
volume-restriction: {title: [Volume restriction, 用量限制], items: [volume-restriction], kind: restriction}
revenue-sharing: {title: [Revenue or profit sharing, 收入分成], items: [revenue-sharing], kind: duty}
exclusivity: {title: [Exclusivity, 排他性], items: [exclusivity], kind: restriction}
non-compete: {title: [Non-compete, 竞业限制], items: [non-compete], kind: restriction}
restriction-exceptions: {title: [Exceptions to competitive restrictions, 竞争限制的例外], items: [restriction-exceptions]}
customer-non-solicitation:
  title: [Non-solicitation of customers, 禁止招揽客户]
  items: [customer-non-solicitation]
  kind: restriction
employee-non-solicitation:
  title: [Non-solicitation of employees, 禁止招揽员工]
  items: [employee-non-solicitation, non-solicitation]
  kind: restriction
non-disparagement: {title: [Non-disparagement, 禁止诋毁], items: [non-disparagement], kind: restriction}
first-refusal: {title: ["Right of first refusal, offer or negotiation", 优先权], items: [first-refusal], kind: right}
assignment: {title: [Assignment, 合同转让], items: [assignment], kind: restriction}
change-of-control: {title: [Change of control, 控制权变更], items: [change-of-control]}
ip-assignment: {title: [Ownership of intellectual property, 知识产权归属], items: [ip-assignment, ip-ownership]}
joint-ip: {title: [Joint ownership of intellectual property, 知识产权共有], items: [joint-ip]}
licence: {title: [Licence grant, 许可], items: [licence], kind: right}
licence-transfer: {title: [Non-transferable licence, 许可不得转让], items: [licence-transfer], kind: restriction}
licensor-affiliates: {title: [Licence from the licensor's affiliates, 许可方关联方的许可], items: [licensor-affiliates]}
licensee-affiliates: {title: [Licence to the licensee's affiliates, 对关联方的许可], items: [licensee-affiliates]}
unlimited-licence: {title: [Unlimited licence, 不限量许可], items: [unlimited-licence]}
perpetual-licence: {title: [Irrevocable or perpetual licence, 永久或不可撤销的许可], items: [perpetual-licence]}
escrow: {title: [Source code escrow, 源代码托管], items: [escrow], look_for: [源代码 + 托管 | 保管], kind: duty}
covenant-not-to-sue: {title: [Covenant not to sue, 不起诉承诺], items: [covenant-not-to-sue], kind: restriction}
audit: {title: [Audit rights, 审计权], items: [audit, data-audit], kind: right}
acceptance: {title: [Acceptance, 验收], items: [acceptance]}
warranty-duration: {title: [Warranty period, 质保期], items: [warranty-duration]}
indemnity: {title: [Indemnity, 第三方索赔的补偿], items: [indemnity], kind: duty}
liability-cap: {title: [Cap on liability, 责任上限], term: liability_cap, items: [liability-cap]}
uncapped-liability: {title: [Uncapped liability, 不受上限限制的责任], items: [uncapped-liability]}
liquidated-damages: {title: [Liquidated damages, 违约金], items: [liquidated-damages], kind: duty}
insurance: {title: [Insurance, 保险], items: [insurance], kind: duty}
confidentiality: {title: [Confidentiality, 保密], items: [confidentiality], kind: duty}
third-party-beneficiary: {title: [Third-party beneficiary, 第三方受益人], items: [third-party-beneficiary]}
force-majeure: {title: [Force majeure, 不可抗力], items: [force-majeure]}
governing-law: {title: [Governing law, 适用法律], term: governing_law, items: [governing-law]}
forum:
  title: [Forum, 争议解决]
  term: forum
  items: [disputes]
  look_for:
    - court | courts + jurisdiction | venue
    - dispute | controversy | claim + arbitration | arbitrator | courts of

arbitration: {title: [Arbitration, 仲裁], look_for: [arbitration | arbitrator | arbitral | arbitrate, 仲裁]}
mediation: {title: [Mediation, 调解], look_for: [mediation | mediator | mediate, 调解]}
jury-waiver: {title: [Waiver of jury trial, 放弃陪审团审理], look_for: [jury, 陪审]}
legal-costs:
  title: [Legal costs, 律师费]
  look_for:
    - prevailing | prevails | successful party | losing party | unsuccessful party + fees | costs
    - recover | bear | pay + attorneys fees | attorney s fees | legal fees | legal costs
    - 律师费
subcontracting:
  title: [Subcontracting, 分包]
  look_for:
    - subcontract | sub-contract | delegate + consent | approval | may | not
    - subcontractor | sub-contractor + consent | approval | may use | may engage
    - 分包 | 转包 | 转委托
  kind: restriction
subletting:
  title: [Subletting, 转租]
  look_for: [sublet | sub-let | sublease | sub-lease | underlet, 转租]
  kind: restriction
set-off: {title: [Set-off, 抵销], look_for: [set off | setoff | offset, 抵销 | 抵消]}
anti-bribery:
  title: [Anti-bribery, 反贿赂]
  look_for: [bribe | bribery | corrupt practices | anti-corruption | kickback | FCPA, 贿赂 | 廉洁 | 回扣]
export-control:
  title: [Export control, 出口管制]
  look_for: [export + control | laws | regulations | restrictions, embargo | trade sanctions | economic sanctions, 出口管制 | 制裁]
entire-agreement:
  title: [Entire agreement, 完整协议]
  look_for:
    - entire agreement | entire understanding | whole agreement | complete agreement
    - supersedes + prior | previous
    - 完整协议 | 全部协议 | 完整的协议

confidential-definition: {title: [Definition of confidential information, 保密信息的定义], items: [definition]}
confidential-scope: {title: [Business information covered, 保密信息的范围], items: [scope]}
marking: {title: [Marking requirement, 保密标识], items: [marking]}
oral-information: {title: [Oral disclosures, 口头披露], items: [oral-information]}
limited-use: {title: [Use limited to the purpose, 使用限制], items: [limited-use]}
standard-of-care: {title: [Standard of care, 注意义务], items: [standard-of-care]}
disclosure-to-employees: {title: [Disclosure to employees, 向员工披露], items: [employees]}
disclosure-to-advisers: {title: [Disclosure to advisers and others, 向顾问披露], items: [advisers, nda-zh/employees]}
public-information: {title: [Exception for public information, 公开信息除外], items: [public-information]}
independent-development: {title: [Independent development, 独立开发], items: [independent-development]}
third-party-source: {title: [Information from another source, 从第三方获得的信息], items: [third-party-source]}
compelled-disclosure: {title: [Compelled disclosure, 依法披露], items: [compelled-disclosure]}
copies: {title: [Copies, 复制], items: [copies]}
reverse-engineering: {title: [No reverse engineering, 禁止反向工程], items: [reverse-engineering], kind: restriction}
no-licence: {title: [No licence, 不授予权利], items: [no-licence]}
return-or-destroy: {title: [Return or destruction, 返还或销毁], items: [return-or-destroy], kind: duty}
return-on-termination:
  title: [Return when the agreement ends, 终止时返还]
  items: [return-on-termination, return-or-destroy]
  kind: duty
retention: {title: [Retained copies, 留存副本], items: [retention]}
existence: {title: [Confidentiality of the agreement, 协议本身的保密], items: [existence], kind: restriction}
confidentiality-term: {title: [Period of confidentiality, 保密期限], items: [nda/term, nda-zh/term]}
survival: {title: [Survival, 义务存续], items: [survival]}
residuals: {title: [Residuals, 残留信息], items: [residuals]}
breach-of-confidence: {title: [Liability for a breach of confidence, 泄密责任], items: [nda-zh/breach]}
injunction: {title: [Injunctive relief, 禁令救济], items: [injunction]}

suspension: {title: [Suspension, 暂停服务], items: [suspension], kind: right}
changes-to-terms: {title: [One-sided changes of terms, 单方修改条款], items: [changes-to-terms], kind: right}
service-levels: {title: [Availability, 服务可用性], items: [service-levels]}
service-credits: {title: [Service credits, 服务补偿], items: [service-credits], kind: duty}
service-warranty: {title: [Warranty of the service, 服务保证], items: [service-warranty], kind: duty}
data-ownership: {title: [Ownership of customer data, 数据归属], items: [data-ownership]}
data-use: {title: [Provider's own use of the data, 服务商对数据的使用], items: [data-use]}
model-training: {title: [Training of models on the data, 用数据训练模型], items: [model-training]}
security: {title: [Security measures, 安全措施], items: [security], kind: duty}
breach-notice: {title: [Notice of a data breach, 数据泄露通知], items: [breach-notice], kind: duty}
sub-processors: {title: [Sub-processors, 子处理者], items: [sub-processors]}
transfers: {title: [International transfers, 数据跨境], items: [transfers]}
return-and-deletion: {title: [Return and deletion of data, 数据返还与删除], items: [return-and-deletion], kind: duty}
publicity: {title: [Use of the customer's name, 宣传], items: [publicity]}
instructions: {title: [Processing on instructions, 按指示处理], items: [instructions], kind: duty}
personnel-confidentiality: {title: [Confidentiality of staff, 人员保密], items: [personnel-confidentiality]}
data-subject-requests: {title: [Requests from individuals, 个人的请求], items: [data-subject-requests], kind: duty}
impact-assessments: {title: [Help with impact assessments, 影响评估], items: [impact-assessments], kind: duty}
government-requests: {title: [Demands from authorities, 政府调取数据], items: [government-requests], kind: duty}
