# Questions that the router has not learned from, by their subject. Model-written and model-labelled.
# Its constants were chosen, and phrasings added, with `development` in view. `test` was written after that.
development:
  contract-type:
    - Is this a lease or a services deal or what?
    - 这份文件算哪种协议？
    - What sort of agreement have we got here?
    - 请问这属于什么合同？
  parties:
    - Who's the other side here?
    - Between whom was this concluded?
    - 跟我们签约的是哪家？
    - Which two companies is this between?
    - Who's the vendor?
    - What entity did we contract with?
    - 合同双方分别是谁？
    - 承租方是哪家？
  agreement-date:
    - When did both sides put their names to it?
    - 这合同哪天签的？
    - What's the signature date?
    - When was the deal inked?
    - 协议签署于哪一天？
  effective-date:
    - From what day do the terms apply?
    - When does this go into effect?
    - 协议几号开始生效？
    - When did the agreement become operative?
    - What day does the contract commence?
    - 合同从哪天起有效？
  initial-term:
    - How many years did we sign up for?
    - What's the contract period?
    - 合同为期几年？
    - What's the length of the deal?
    - For how long did we commit?
    - 协议的期限有多长？
  expiry-date:
    - When's this one expiring?
    - What date does our lease finish?
    - 这份合同哪天期满？
    - When will the agreement come to an end?
    - What's the expiration?
    - Till when are we under contract?
    - 合同几时到期？
  renewal:
    - Will it automatically extend?
    - Is this one self-renewing?
    - 到期会不会自动延期？
    - Does this thing renew on its own?
    - Any evergreen provision?
    - 期满是不是自动续？
  renewal-term:
    - How long does each extension run?
    - 续约一次多久？
    - What's the duration of each renewal period?
    - 自动续期的期限是几年？
  renewal-notice:
    - How much lead time to tell them we won't extend?
    - When must our non-renewal letter go out?
    - 不打算续签最迟何时告知？
    - What's the cut-off for telling them we're not renewing?
    - How many days ahead do we opt out of renewal?
    - 要提前多久说不续约？
  termination-for-convenience:
    - Can we pull out for no reason?
    - Do they have a right to cancel without fault?
    - 我们能不能随时终止合作？
    - Is there an at-will exit?
    - Could the supplier end this with no cause?
    - May we cancel whenever we want?
    - 甲方能否无故终止合同？
  termination-notice:
    - How many months' notice to quit early?
    - 单方解约需提前多少日通知？
    - What notice period applies if we want to terminate early?
    - 提前终止须提前多久通知对方？
  termination-for-breach:
    - If they default can we end it?
    - What's the time to cure a default?
    - 乙方违约甲方有权终止吗？
    - Does a material breach let us terminate?
    - How long to fix a breach after notice?
    - 对方严重违约我们能解约吗？
  termination-for-insolvency:
    - Can we exit if the vendor files for Chapter 11?
    - Does their insolvency give us a way out?
  post-termination:
    - Will they help us migrate after termination?
    - What do they owe us once it's over?
    - Any exit assistance?
  payment-terms:
    - How many days do they give us to pay?
    - When is an invoice payable?
    - 发票多少天内要付？
    - What's the payment window on invoices?
    - How fast must we settle their bills?
    - 账期是多长？
  late-payment:
    - What do they charge on overdue bills?
    - Is there a surcharge for delayed payment?
    - 付款迟了利息怎么算？
    - What rate applies to sums paid late?
    - Any interest if we're behind on payments?
    - 逾期不付款的滞纳金比例？
  price-restrictions:
    - Can the vendor hike the fees next year?
    - Is pricing locked for the term?
    - 单价以后能上调吗？
    - How much can they increase the price each year?
    - Are price rises limited?
    - 合同期间价格能不能涨？
  most-favoured-nation:
    - Are we promised the lowest price that they give anybody?
    - Is there a best-customer pricing clause?
  minimum-commitment:
    - Is there a floor on what we have to order?
    - 有最低采购额的要求吗？
    - Have we promised to buy a certain volume?
    - Any minimum spend?
    - 每年最少要采购多少？
  volume-restriction:
    - What if we go over our usage allowance?
    - Are there extra fees above a usage cap?
  revenue-sharing:
    - What share of sales do we owe them?
    - Do we split the revenue with them?
    - What royalty do we owe?
  exclusivity:
    - Are we locked into buying from them alone?
    - Is it a sole distributorship?
    - 这是排他性的协议吗？
    - Is this an exclusive arrangement?
    - May we buy the same goods elsewhere?
    - 我们是独家经销商吗？
  non-compete:
    - Anything stopping us from launching a competing product?
    - 我们能做同类竞争产品吗？
    - Are we prohibited from operating a rival business?
    - Does a non-competition covenant bind the seller?
    - 有竞业禁止的约定吗？
  customer-non-solicitation:
    - Are we allowed to pitch to their clients?
    - Is soliciting their customers forbidden?
  employee-non-solicitation:
    - Is it OK to recruit one of their developers?
    - 我们能招对方的员工吗？
    - Could we employ somebody who works for them?
    - Is there a ban on poaching staff?
    - 是否禁止雇用对方人员？
  non-disparagement:
    - Are we barred from speaking ill of them?
    - Is there a clause against disparaging remarks?
  first-refusal:
    - Must we give them first refusal on a sale?
    - Do we get the first option to buy?
    - 我们有优先购买的权利吗？
  assignment:
    - Could we transfer this contract to a buyer?
    - Does assignment require their sign-off?
    - 能把这份合同转给别的公司吗？
    - Is their permission required to assign this?
    - Can they pass the contract on to another firm?
    - 转让本合同要经过同意吗？
  change-of-control:
    - Does selling the company let them walk away?
    - 我方股东变更对合同有影响吗？
    - What if we get bought out?
    - Is consent needed if our ownership changes?
    - 被并购时需要对方同意吗？
  ip-assignment:
    - Who ends up owning the code that they write for us?
    - 成果的知识产权属于谁？
    - Whose is the IP in the deliverables?
    - Will we own what they build?
    - 开发出来的软件版权归谁？
  joint-ip:
    - Are any inventions owned by both parties?
    - Is there co-ownership of patents?
  licence:
    - What are we licensed to do?
    - Does the supplier grant us a license?
  licence-transfer:
    - Can the licence be passed to another company?
    - Are we allowed to grant sublicences?
  licensee-affiliates:
    - Can other companies in our group use it?
    - Are our subsidiaries licensed too?
  perpetual-licence:
    - Does the licence last for ever?
    - Is it a permanent, irrevocable licence?
  escrow:
    - Is their source held in escrow?
    - Do they put the code in escrow for us?
  covenant-not-to-sue:
    - Are we precluded from contesting their IP?
    - Did we promise not to challenge their trademark?
  audit:
    - Are they allowed to go through our books?
    - 对方有权审计我们吗？
    - Have we got a right to inspect their accounts?
    - 我们可以查对方的账目吗？
  warranty-duration:
    - How many years of warranty do we get?
    - 保修多长时间？
    - For how long is the equipment under warranty?
    - 质保几年？
  indemnity:
    - Do they hold us harmless?
    - Are we on the hook to indemnify?
    - Must we indemnify the customer?
    - Is there a hold-harmless clause?
  liability-cap:
    - What's the max they would ever owe us?
    - Is there a limit to our liability?
    - 赔偿最多到多少？
    - How much could we be liable for at most?
    - What's the damages ceiling?
    - Is the vendor's liability capped?
    - 责任上限是多少钱？
  uncapped-liability:
    - Which liabilities are not capped?
    - Is there anything for which liability has no limit?
  liquidated-damages:
    - Is there an exit fee?
    - 违约了要赔多少违约金？
    - Do we owe a fee if we terminate early?
    - Any pre-set damages?
    - 合同约定的违约金有多少？
  insurance:
    - What cover is the vendor required to have?
    - 乙方要不要买保险？
    - Are we obliged to take out liability insurance?
    - How much insurance do they need?
    - 需要投保哪些险种？
  confidentiality:
    - Are they under a duty of confidence?
    - 合同里有保密要求吗？
    - Does the agreement impose confidentiality?
    - 双方要不要保密？
  third-party-beneficiary:
    - Could somebody outside the contract enforce it?
    - Do non-signatories get any rights?
  force-majeure:
    - Are we off the hook in an earthquake?
    - 地震导致无法履约是否免责？
    - Is there an act-of-God excuse?
    - 合同对不可抗力怎么约定的？
  governing-law:
    - Under what law is it?
    - Is this a Delaware-law contract?
    - 合同依据哪个国家的法律？
    - What's the proper law of the contract?
    - Which jurisdiction's laws control?
    - 本合同适用什么法？
  forum:
    - Which court would hear a claim?
    - Where do we litigate?
    - 有纠纷找哪个法院？
    - In what court must claims be brought?
    - How do we settle disputes?
    - 出现争议在哪里解决？
  arbitration:
    - Are we stuck with arbitration?
    - 合同约定仲裁了吗？
    - Does it call for arbitration?
    - 有仲裁协议吗？
  subcontracting:
    - Is the vendor free to use subcontractors?
    - May the contractor outsource the job?
    - 工程允许分包吗？
  subletting:
    - Are we allowed to sublet the office?
    - 房子能转租出去吗？
    - Is a sublease permitted?
  compelled-disclosure:
    - What do we do if a judge orders us to hand over their information?
  return-or-destroy:
    - Do we need to send their documents back at the end?
  disclosure-to-advisers:
    - Can our outside counsel see the confidential material?
  confidentiality-term:
    - For how long must we keep it confidential?
    - 保密义务有效几年？
    - How many years does the secrecy duty run?
    - 保密要保多长时间？
  service-levels:
    - What availability do they guarantee?
  model-training:
    - Do they get to train their AI with our content?
    - Is customer data used to train models?
  breach-notice:
    - How fast do we hear about a security breach?
  return-and-deletion:
    - Is our data wiped when we cancel?
  restriction-exceptions:
    - What's exempted from the non-compete?
  unlimited-licence:
    - Is the number of users unrestricted under the licence?
  jury-waiver:
    - Did we give up a jury?
  anti-bribery:
    - Any anti-corruption undertakings?
  marking:
    - Is only information labelled as confidential protected?
  independent-development:
    - May we build the same thing independently?
  reverse-engineering:
    - Are we allowed to decompile it?
  residuals:
    - Does the NDA allow use of residual know-how?
  survival:
    - What stays in force after termination?
  suspension:
    - Could they shut off our access?
  service-credits:
    - Do we get money back if the service is down?
  data-ownership:
    - Does our data remain ours?
  sub-processors:
    - Will we be told about new sub-processors?
  transfers:
    - Can they move our data outside the UK?
  other:
    - What is the licence fee?
    - How much is the signing bonus?
    - What do we pay per month?
    - Who pays for customs duties?
    - Where is the warehouse?
    - How soon must they ship after an order?
    - Who is responsible for cleaning?
    - What is the insurance deductible?
    - Who chooses the auditor?
    - Does the warranty cover batteries?
    - Is the indemnity conditional on prompt notice?
    - When does the lock-up period end?
    - When does the pilot start?
    - How long is the rent-free period?
    - What is the cap on expenses?
    - Who owns the vehicles?
    - Can we terminate if the key person leaves?
    - How much notice for a site visit by the landlord?
    - Can we assign parking spaces to visitors?
    - What law school did the judge attend?
    - Which party supplies the raw materials?
    - What interest does the note pay?
    - When is the first instalment due?
    - Does the supplier have to provide spare parts?
    - What colour must the packaging be?
    - Who is the chief executive?
    - Statins reduce the risk of stroke.
    - When was the treaty signed?
    - 管理费每月多少？
    - 首付款什么时候付？
    - 谁负责卸货？
    - 设备型号是什么？
    - 保险费由谁支付？
    - 停车费怎么收？
    - 劳动合同到期公司不续签有补偿吗？
    - 这座桥是哪年建成的？
    - 仲裁使用什么语言？
    - 交货期是多少天？
    - What is the management fee?
    - How much is the down payment?
    - What's the total we owe?
    - Who pays for storage?
    - Who delivers the samples?
    - Where is the work performed?
    - How many hours a week does the consultant work?
    - Who approves the marketing plan?
    - Can we paint the walls?
    - Does the insurer have to waive subrogation?
    - Can the auditor take copies of our records?
    - Does the warranty apply to used parts?
    - Where is the arbitration award enforced?
    - When does the exclusivity fee fall due?
    - When does the training start?
    - When do the stock options expire?
    - How long is the acceptance test?
    - What is the limit on the credit card?
    - Who owns the furniture?
    - Can they terminate if we lose our banking licence?
    - How much notice is needed to reschedule a photo shoot?
    - Can we transfer the staff to another site?
    - Which law firm drafted this?
    - Which party prepares the budget?
    - What interest does the deposit earn?
    - When is the final report due?
    - Must the supplier keep safety stock?
    - What size are the pallets?
    - Who is the author of the paper?
    - Exercise improves memory in older adults.
    - When did the empire fall?
    - How long does a patent last?
    - 物业费多少钱？
    - 尾款是多少？
    - 谁负责办理许可证？
    - 产品规格是什么？
    - 保险理赔由谁办理？
    - 电费怎么算？
    - 房东不退押金怎么办？
    - 这本书的作者是谁？
    - 仲裁裁决能不能上诉？
    - 安装需要几天？
test:
  parties:
    - Whom did we do this deal with?
    - What's the supplier's legal name?
    - 签这份协议的另一方叫什么？
  agreement-date:
    - On what date was this entered into?
    - 这份协议的签字日期？
  effective-date:
    - As from when is the contract live?
    - What's the first day of the term?
    - 合同自何日起施行？
  initial-term:
    - Is this a one-year or a three-year contract?
    - How long does our commitment run?
    - 咱们这个合同签了多久？
  expiry-date:
    - When are we out of contract?
    - What date does the term terminate?
    - 协议到哪天为止？
  renewal:
    - Does it keep going unless somebody cancels?
    - Is renewal automatic or by agreement?
    - 合同期满会自己延续吗？
  renewal-term:
    - If we do nothing, how long does it extend for?
    - 延续一期是多久？
  renewal-notice:
    - How long before the anniversary do we have to cancel?
    - Drop-dead date for a non-renewal notice?
    - 不续的话得提前几天打招呼？
  termination-for-convenience:
    - Can we just cancel?
    - Does the customer have a unilateral right to end it?
    - Are they able to bail out mid-term without a reason?
    - 乙方可否随意解除？
  termination-notice:
    - How many days do we give them if we choose to leave?
    - 我方主动解约需提前多久？
  termination-for-breach:
    - Can they kick us out for non-performance?
    - Do we get time to put a breach right?
    - 一方违约另一方能终止吗？
  termination-for-insolvency:
    - Is going into receivership a termination event?
  post-termination:
    - What handover is owed at the end of the contract?
  payment-terms:
    - Are invoices due on receipt or later?
    - What are our days to pay?
    - 货款的付款周期是多少天？
  late-payment:
    - Will we be charged interest for paying after the due date?
    - What's the default rate?
    - 晚交租金有没有滞纳金？
  price-restrictions:
    - Can they reprice during the term?
    - Is there indexation of the fees?
    - 对方每年可以加价吗？
  most-favoured-nation:
    - Must they offer us terms as good as other buyers get?
  minimum-commitment:
    - Are there purchase minimums?
    - Is there a guaranteed order volume?
    - 有没有保底采购的义务？
  volume-restriction:
    - Is there a fair-use limit?
  revenue-sharing:
    - Do they take a percentage of what we earn?
  exclusivity:
    - Are we their only distributor?
    - Did we grant exclusivity?
    - 这个代理权是独家的吗？
  non-compete:
    - Does anything stop us working with their rivals?
    - Is there a restrictive covenant against competing?
    - 我们可以卖竞争对手的产品吗？
  customer-non-solicitation:
    - Can we target their customer base?
  employee-non-solicitation:
    - Can we headhunt their team?
    - 能不能聘请对方的离职员工？
  non-disparagement:
    - Can they trash us publicly?
  first-refusal:
    - Do they have a right to match other bids?
  assignment:
    - Is the contract freely transferable?
    - Can we assign without consent?
    - 合同权利能让给第三人吗？
  change-of-control:
    - Would an acquisition of us need their approval?
    - Any CoC trigger?
    - 公司换了大股东要告知对方吗？
  ip-assignment:
    - Do we get title to the work they create?
    - Who holds the rights to new inventions?
    - 设计成果的版权是谁的？
  joint-ip:
    - Do both of us own the jointly developed technology?
  licence:
    - What usage rights have we been granted?
  licence-transfer:
    - Is the licence assignable?
  licensee-affiliates:
    - May our parent company use the licensed software?
  perpetual-licence:
    - Do we keep the licence indefinitely?
  escrow:
    - Is there any escrow of the software?
  covenant-not-to-sue:
    - Have we waived the right to dispute their patents?
  audit:
    - May we send in auditors?
    - Do they have inspection rights over our records?
    - 对方能来查账吗？
  warranty-duration:
    - What's the length of the product guarantee?
    - 质保期限到哪一年？
  indemnity:
    - Are we protected by an indemnity?
    - Who covers third-party lawsuits?
  liability-cap:
    - What's our worst-case liability?
    - Is there a monetary limit on claims?
    - Are damages capped?
    - 赔偿有没有封顶金额？
  uncapped-liability:
    - What are we liable for beyond the cap?
  liquidated-damages:
    - Is there an early exit penalty?
    - Are damages for breach fixed in advance?
    - 毁约要付多少钱？
  insurance:
    - Does the contractor need professional indemnity cover?
    - What policies are we required to hold?
    - 合同要求上保险吗？
  confidentiality:
    - Is there an NDA provision in here?
    - 合同有没有规定保密？
  third-party-beneficiary:
    - Can our affiliates enforce it as third parties?
  force-majeure:
    - Does a strike or a flood excuse late performance?
    - 碰到天灾不能交货算违约吗？
  governing-law:
    - What law is this under?
    - Is it subject to California law?
    - 这份协议用哪里的法律？
  forum:
    - Where would a lawsuit be filed?
    - What's the dispute mechanism?
    - 闹纠纷了去哪儿打官司？
  arbitration:
    - Is there an agreement to arbitrate?
    - 是不是要走仲裁？
  legal-costs:
    - Do we get our legal costs back if we win?
  subcontracting:
    - Can they delegate the work to a third party?
  set-off:
    - Can we deduct our claims from what we owe?
  return-or-destroy:
    - Are we required to shred their materials afterwards?
  disclosure-to-employees:
    - May we brief our own team on their secrets?
  compelled-disclosure:
    - Can we comply with a subpoena for their information?
  confidentiality-term:
    - How long does the NDA bind us to secrecy?
  service-levels:
    - What's the uptime target?
  data-use:
    - Can they mine our data?
  breach-notice:
    - When must they alert us to a data leak?
  transfers:
    - Could our data end up in the US?
  other:
    - What is the retainer?
    - How much is the cancellation refund on tickets?
    - Who supplies the uniforms?
    - Where are meetings held?
    - How often are the machines serviced?
    - What grade of steel is required?
    - Who is the insurance broker?
    - How often can an audit take place?
    - Does the warranty exclude misuse?
    - Who picks the mediator?
    - When does the rent review take place?
    - When does the discount end?
    - When does construction commence?
    - How long is the cooling-off period for consumers?
    - What is the cap on the service charge?
    - Who owns the customer list?
    - Can we terminate a single work order?
    - How much notice is needed to book holiday?
    - Can we transfer unused credits to next year?
    - Which privacy laws must they follow?
    - Which party clears customs?
    - What interest is paid on the escrowed funds?
    - When is the balance payable?
    - Do we have to display their logo?
    - What does the licence cost?
    - Who wrote the report?
    - Coffee raises cortisol.
    - When did the dynasty end?
    - 加班费怎么算？
    - 定金是多少？
    - 谁负责运输？
    - 空调坏了找谁？
    - 保单由谁保管？
    - 燃气费谁承担？
    - 试用期可以辞退员工吗？
    - 这首诗是谁写的？
    - 仲裁地点的差旅费谁出？
    - 什么时候进场施工？
