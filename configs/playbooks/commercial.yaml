# A starting point, written by a model and not legal advice. Its positions suit a customer or licensee.
title: Commercial contract
language: en
items:
  - id: term
    title: Term
    aliases: [Expiration Date, Duration, Initial term]
    question: When does the contract's initial term end?
    look_for:
      - initial term | initial period + years | months | until | expire | end
      - term of this agreement | term of this contract | the term shall | the term will + commence | begin | expire | shall be | continue
      - agreement | contract + remain in | continue | expire | be effective | be valid + years | months | until
      - term means | term shall mean + years | months
    ignore: [survive, after the initial term | following the initial term | upon expiration of the initial term]
    severity: medium
    position:
      says: The first term is five years at most.
      at_most: 5 years
      wording: The initial term of this Agreement is five years from the date of this Agreement.
    fallbacks:
      - says: The first term is seven years at most, if we can leave early.
        at_most: 7 years
        wording: The initial term of this Agreement is seven years from the date of this Agreement.
    comment: We cannot commit for longer than this at the outset. The parties can always agree to extend.
    note: Five years is the limit, and three is usually better. A longer term needs a right to leave early or a price review.

  - id: renewal
    title: Renewal
    aliases: [Renewal Term, Automatic renewal]
    question: Does the contract renew or extend after its initial term, and for how long?
    look_for:
      - renew | renewal | extend + automatically | successive | additional | further + term | year | month | period
      - option to renew | option to extend | right to renew
    severity: medium
    position:
      says: A renewal lasts a year at most.
      clause: optional
      at_most: 1 year
      binds: us
      wording: After the initial term, this Agreement renews automatically for successive periods of one year, unless either party gives written notice that it is not to renew.
    fallbacks:
      - says: A renewal lasts two years at most.
        at_most: 2 years
        wording: After the initial term, this Agreement renews automatically for successive periods of two years, unless either party gives written notice that it is not to renew.
    comment: We are content with automatic renewal, one year at a time.
    note: A missed notice commits us for the whole renewal. Make sure that someone owns the date.

  - id: renewal-notice
    title: Notice to stop renewal
    aliases: [Notice Period to Terminate Renewal]
    question: How much notice must a party give to stop the contract from renewing?
    look_for:
      - renew | renewal | automatically extended + unless + notice | notify
      - not to renew | non-renewal | not to extend + notice | notify
    severity: medium
    position:
      says: Ninety days' notice is enough.
      clause: optional
      at_most: 90 days
      binds: us
      wording: Either party may prevent this Agreement from renewing by giving written notice of non-renewal at least 90 days before the end of the then-current term.
    fallbacks:
      - says: The notice is 120 days at most.
        at_most: 120 days
        wording: Either party may prevent this Agreement from renewing by giving written notice of non-renewal at least 120 days before the end of the then-current term.
      - says: The notice is 180 days at most, if the date is diarised at signing.
        at_most: 180 days
        wording: Either party may prevent this Agreement from renewing by giving written notice of non-renewal at least 180 days before the end of the then-current term.
    comment: We cannot sensibly decide on renewal further ahead than this.
    note: The deadline should fall after we learn the renewal price. For a longer period, ask for a written reminder.

  - id: termination-for-convenience
    title: Termination for convenience
    aliases: [Termination without cause]
    question: May a party terminate without cause, by giving notice?
    look_for:
      - terminate | cancel + without cause | for convenience | for any reason or no | for no reason | without reason
      - may terminate | may be terminated | right to terminate + at any time | for any reason + notice
    ignore: [breach | default | insolvent | bankruptcy]
    severity: high
    position:
      says: The other party must give at least 30 days' notice.
      clause: optional
      binds: us
      at_least: 30 days
      wording: Either party may terminate this Agreement for convenience by giving the other party at least 30 days' written notice.
    fallbacks:
      - says: We get at least 14 days' notice, if the supplier is easily replaced.
        at_least: 14 days
        wording: Either party may terminate this Agreement for convenience by giving the other party at least 14 days' written notice.
    comment: We need enough notice to make other arrangements.
    note: Ask the business how long a replacement would take. For a critical supplier 30 days is too short, and prepaid fees must come back.

  - id: termination-for-breach
    title: Termination for breach
    aliases: [Termination for cause]
    question: May a party terminate if the other breaches the contract?
    look_for:
      - may terminate | right to terminate | may be terminated | entitled to terminate + breach | default
    severity: high
    position:
      says: A breach can be cured before the contract ends.
      must_say: cure | uncured | not cure | not been cured | to remedy | not remedy | not been remedied | unremedied | to correct | not correct | rectify | remedied within | remedy such | remedy the | continues for | continues after
      binds: us
      wording: Either party may terminate this Agreement by written notice if the other party commits a material breach and fails to cure it within 30 days after receiving written notice of the breach.
    comment: Either side should have the chance to put a breach right before the contract ends.
    note: We can accept a shorter period for non-payment, and none for a breach that cannot be cured.

  - id: post-termination
    title: Duties after termination
    aliases: [Post-Termination Services, Transition, Effect of termination]
    question: Must a party provide transition, wind-down, payment or other services after the contract ends?
    look_for:
      - termination | expiration | expiry + transition | wind down | sell off | repurchase | last time buy
      - upon termination | after termination | following termination | upon expiration | after the termination | following the termination | after the expiration + continue to | assist | transfer | inventory

  - id: payment-terms
    title: Payment terms
    question: Within what time must invoices be paid?
    look_for:
      - pay | payment | payable | due + invoice + days
      - payable net | due net | terms are net
    severity: low
    position:
      says: There are at least 30 days to pay.
      at_least: 30 days
      binds: us
      wording: "{us} shall pay each undisputed invoice within 30 days after receiving it."
    fallbacks:
      - says: There are at least 21 days to pay.
        at_least: 21 days
        wording: "{us} shall pay each undisputed invoice within 21 days after receiving it."
      - says: There are at least 14 days to pay, if finance agrees.
        at_least: 14 days
        wording: "{us} shall pay each undisputed invoice within 14 days after receiving it."
    comment: Our payment process needs 30 days from receipt of a correct invoice.
    note: Check with finance before agreeing to less, and count from receipt rather than from the invoice's date.

  - id: late-payment
    title: Interest on late payment
    question: What interest does a late payment bear?
    look_for:
      - late | overdue | past due | when due | unpaid + bear interest | accrue interest | interest at | interest accrues | interest shall accrue | interest of | late charge | late fee
    severity: low
    position:
      says: Interest is 1.5% a month at most.
      clause: optional
      at_most: 1.5% a month
      binds: us
      wording: "{us} shall pay interest on any undisputed amount that is overdue at 1.5% a month, or at the highest lawful rate if that is lower."
    fallbacks:
      - says: Interest is 2% a month at most.
        at_most: 2% a month
        wording: "{us} shall pay interest on any undisputed amount that is overdue at 2% a month, or at the highest lawful rate if that is lower."
    comment: We accept interest on undisputed sums, at a rate that compensates rather than penalises.
    note: Keeping disputed sums out matters more than the rate. Where a statutory rate is lower, ask for that.

  - id: price-restrictions
    title: Price restrictions
    aliases: [Price increases]
    question: Is a party's freedom to raise or lower prices restricted?
    look_for:
      - price | fees | rates + increase | raise + not exceed | no more than | not more than | not increase | not be increased
      - price | fees + remain fixed | remain firm | be fixed for | are fixed for
      - may raise | may increase + by no more than | by not more than | by up to
    severity: medium
    position:
      says: Prices rise by 5% at most.
      clause: optional
      at_most: 5%
      wording: "{them} may increase the fees by no more than 5% at a time, and only on an anniversary of this Agreement after giving prior written notice."
    fallbacks:
      - says: Prices rise by 7% at most.
        at_most: 7%
        wording: "{them} may increase the fees by no more than 7% at a time, and only on an anniversary of this Agreement after giving prior written notice."
      - says: Prices rise by 10% at most, with the budget holder's approval.
        at_most: 10%
        wording: "{them} may increase the fees by no more than 10% at a time, and only on an anniversary of this Agreement after giving prior written notice."
    comment: We need to be able to budget, so we have limited increases to a known figure once a year.
    note: Increases compound. Check that the limit also applies on renewal, and that a lapsing discount does not get round it.

  - id: most-favoured-nation
    title: Most favoured nation
    aliases: [Most Favored Nation, Most favored customer]
    question: Is a party entitled to terms as good as those that any third party gets?
    look_for:
      - most favored | most favoured
      - more favorable | more favourable | less favorable | less favourable | lower price | lowest price | better terms + third party | other customer | any other

  - id: minimum-commitment
    title: Minimum commitment
    aliases: [Minimum purchase]
    question: Must a party buy, order or pay for a minimum amount?
    look_for:
      - minimum + purchase | order | quantity | volume | commitment | royalty | sales | units
      - shall order | shall purchase | shall buy + at least | not less than
      - take or pay | purchase at least | order at least | purchase not less than
    ignore: [no minimum, insurance]
    severity: high
    position:
      says: We commit to no minimum.
      clause: forbidden
      binds: us
      wording: Nothing in this Agreement obliges {us} to purchase any minimum quantity or to spend any minimum amount, and any forecast is an estimate only.
    fallbacks:
      - says: We commit to a minimum, and missing it only costs us a discount.
        must_say: sole remedy | only remedy | exclusive remedy + discount
        wording: "{us} shall purchase the minimum quantity stated in the order, and the sole remedy of {them} for a shortfall is to withdraw the volume discount for future orders."
    comment: We cannot guarantee volumes, but are glad to share forecasts in good faith.
    note: A minimum is a debt. It needs the budget holder's approval, and must fall away if they fail to supply.

  - id: volume-restriction
    title: Volume restriction
    aliases: [Usage limits]
    question: Does use above a threshold cost more or need consent?
    look_for:
      - exceed | in excess of + volume | usage | users | hours | quantity | capacity + additional | charge | fee | consent
      - overage

  - id: revenue-sharing
    title: Revenue or profit sharing
    aliases: [Revenue/Profit Sharing, Royalties]
    question: Must a party share its revenue or profit with the other?
    look_for:
      - revenue share | profit share | share of the revenue | share of the profit | share of net
      - pay | royalty | commission | receive + percent | percentage | equal to + net sales | revenue | profit | gross sales | gross receipts
    severity: high
    position:
      says: We share no revenue.
      clause: forbidden
      binds: us
      wording: The fees stated in this Agreement are the only amounts that {us} must pay, and {them} has no right to any share of the revenue or profit of {us}.
    fallbacks:
      - says: We share 5% at most, of net revenue from the licensed products only.
        must_say: net revenue | net sales
        at_most: 5%
        wording: "{us} shall pay {them} a royalty of 5% of the net revenue that it receives from sales of the licensed products."
    comment: We pay agreed fees, and do not share the revenue of our business.
    note: A share of revenue brings reporting duties and audits with it. Any fallback needs finance's approval and a narrow definition of net revenue.

  - id: exclusivity
    title: Exclusivity
    question: Must a party deal exclusively with the other, or is an exclusive right granted?
    look_for:
      - exclusive + distributor | supplier | provider | reseller | agent | partner | sponsor + appoint | shall be | will be
      - grant + exclusive right | exclusive license | exclusive licence | an exclusive | exclusive basis
      - purchase | buy | source + exclusively | all of its requirements
    ignore: [exclusive jurisdiction | exclusive remedy]
    severity: high
    position:
      says: We give no exclusivity.
      clause: forbidden
      binds: us
      wording: This Agreement is non-exclusive, and {us} is free to obtain the same or similar products and services from anyone else.
    fallbacks:
      - says: Exclusivity lasts a year at most.
        at_most: 1 year
        wording: For the first 12 months of this Agreement, {us} shall purchase the products exclusively from {them}, provided that {them} meets its delivery and quality obligations.
    comment: We need to stay free to use other suppliers.
    note: Exclusivity needs senior approval and a check of competition law. It should end if they miss their service or price commitments, and never bind our affiliates.

  - id: non-compete
    title: Non-compete
    aliases: [Non-competition]
    question: Is a party restricted from competing, or from operating in a territory or line of business?
    look_for:
      - not compete | not to compete
      - shall not | will not | agrees not | neither party + compete | competitive | competitor + engage | sell | market | develop | promote | distribute | business
    ignore: [may assign | shall assign | not assign]
    severity: high
    position:
      says: We are free to compete.
      clause: forbidden
      binds: us
      wording: Nothing in this Agreement restricts {us} from carrying on any business or from developing, buying or selling any product or service.
    fallbacks:
      - says: The restriction lasts a year at most, and covers only directly competing products.
        must_say: directly
        must_not_say: indirectly
        at_most: 1 year
        wording: For the first 12 months of this Agreement, {us} shall not sell any product that directly competes with the products supplied under it.
    comment: We cannot accept limits on our business. The confidentiality terms already protect your information.
    note: Escalate any non-compete. It may catch affiliates and a future buyer of our business, and may be unlawful.

  - id: restriction-exceptions
    title: Exceptions to competitive restrictions
    aliases: [Competitive Restriction Exception]
    question: Are there exceptions to a non-compete, exclusivity or customer non-solicitation clause?
    look_for:
      - notwithstanding | nothing in | shall not apply | shall not prohibit | shall not prevent | shall not restrict + compete | competitive | competitor | exclusivity

  - id: customer-non-solicitation
    title: Non-solicitation of customers
    aliases: [No-Solicit of Customers]
    question: Is a party restricted from soliciting the other's customers or partners?
    look_for:
      - solicit | divert | entice | induce + customer | client + not | neither
    severity: medium
    position:
      says: We may approach customers freely.
      clause: forbidden
      binds: us
      wording: Nothing in this Agreement restricts {us} from dealing with any customer or prospective customer.
    fallbacks:
      - says: The restriction lasts a year at most, and covers only customers whom they introduced.
        must_say: introduced
        at_most: 1 year
        wording: For the first 12 months of this Agreement, {us} shall not solicit, for a competing service, any customer whom {them} first introduced to it.
    comment: We may well have customers in common, and cannot agree to stay away from them.
    note: We cannot comply with a ban on customers whom we cannot identify. Between competitors, take competition advice first.

  - id: employee-non-solicitation
    title: Non-solicitation of employees
    aliases: [No-Solicit of Employees]
    question: Is a party restricted from soliciting or hiring the other's employees?
    look_for:
      - solicit | entice | induce | hire | recruit + employee | employment | personnel + not | neither
    severity: low
    position:
      says: Any such restriction lasts a year at most.
      clause: optional
      at_most: 1 year
      binds: us
      wording: For 12 months after the date of this Agreement, neither party shall solicit for employment any employee of the other party with whom it has dealt under this Agreement. A general advertisement is not solicitation.
    fallbacks:
      - says: The restriction lasts 18 months at most.
        at_most: 18 months
        wording: For 18 months after the date of this Agreement, neither party shall solicit for employment any employee of the other party with whom it has dealt under this Agreement. A general advertisement is not solicitation.
      - says: The restriction lasts two years at most.
        at_most: 2 years
        wording: For 24 months after the date of this Agreement, neither party shall solicit for employment any employee of the other party with whom it has dealt under this Agreement. A general advertisement is not solicitation.
    comment: We can accept a restriction that is mutual, short and limited to the people involved, and that leaves ordinary recruitment alone.
    note: "Tell HR before agreeing. Resist a ban on hiring, as opposed to soliciting: we cannot police it, and some jurisdictions treat it as unlawful."

  - id: non-disparagement
    title: Non-disparagement
    question: Is a party forbidden to disparage the other?
    look_for:
      - disparage | derogatory | denigrate
      - not + tarnish | reflect adversely | reflect unfavorably | disrepute

  - id: first-refusal
    title: Right of first refusal, offer or negotiation
    aliases: [Rofr/Rofo/Rofn, Right of first refusal]
    question: Does a party have a right of first refusal, first offer or first negotiation?
    look_for: [first refusal | first offer | first negotiation | first right | first option | first opportunity]
    severity: medium
    position:
      says: We give no such right.
      clause: forbidden
      binds: us
      wording: "{us} is free to offer any business or asset to any person, and need not offer it to {them} beforehand."
    fallbacks:
      - says: They have only a right of first negotiation, for 30 days at most.
        must_say: first negotiation
        must_not_say: first refusal | match
        at_most: 30 days
        wording: "{us} grants {them} a right of first negotiation, for 30 days, for any further supply of the same products, after which {us} may contract with anyone on any terms."
    comment: A preferential right would deter others from dealing with us, so we cannot give one.
    note: A right to match is the worst kind, since nobody bids against it. Never let any such right reach a sale of our business.

  - id: assignment
    title: Assignment
    aliases: [Anti-Assignment]
    question: Does assigning the contract need the other party's consent, or notice to it?
    look_for:
      - assign + agreement | contract | rights | obligations + consent | approval
      - not assign | not be assigned | not assignable | neither party may assign | neither party shall assign
    severity: medium
    position:
      says: The other party cannot assign without our consent.
      binds: them
      wording: "{them} shall not assign or transfer this Agreement, or any of its rights or obligations under it, without the prior written consent of {us}."
    comment: We chose you as our counterparty, and need a say before anyone takes your place.
    note: We can agree not to withhold consent unreasonably. If they want to assign to a buyer of their business, exclude our competitors and ask for a right to terminate.

  - id: change-of-control
    title: Change of control
    question: Does a merger, sale or change of control need consent or notice, or allow termination?
    look_for:
      - change of control | change in control | change of ownership | change in ownership + terminate | consent | notice | notify
      - merger | substantially all + may terminate | right to terminate | deemed an assignment
    severity: high
    position:
      says: A change in our control has no consequences.
      clause: forbidden
      binds: us
      wording: A change in the ownership or control of {us} does not require the consent of {them}, and gives {them} no right to terminate this Agreement.
    fallbacks:
      - says: We only have to tell them afterwards.
        must_say: notify | notice + after | following
        must_not_say: terminate | termination | consent | approval
        wording: "{us} shall notify {them} within 30 days after a change of control of {us}."
      - says: They may terminate only if their direct competitor acquires us.
        wording: "{them} may terminate this Agreement on 90 days' written notice if a change of control of {us} results in its being controlled by a direct competitor of {them}."
    comment: A change in our ownership does not affect our obligations, and should not put the contract at risk.
    note: This comes up in every financing or sale of our business, and gives them a price to name. Never agree to prior consent.

  - id: ip-assignment
    title: Assignment of intellectual property
    aliases: [IP Ownership Assignment]
    question: Does intellectual property that one party creates become the other's?
    look_for:
      - hereby assigns | shall assign | agrees to assign | will assign + title and interest | intellectual property | inventions | copyright
      - work made for hire | work for hire
      - work product | deliverables | inventions | improvements + shall be owned by | property of | shall vest | shall belong

  - id: joint-ip
    title: Joint ownership of intellectual property
    aliases: [Joint IP Ownership]
    question: Do the parties own any intellectual property jointly?
    look_for: [jointly own | owned jointly | joint ownership | joint owners | co-own | undivided interest]
    severity: medium
    position:
      says: Nothing is owned jointly.
      clause: forbidden
      wording: Each party retains its own intellectual property, and is the sole owner of whatever it creates under this Agreement unless this Agreement assigns it to the other party.
    fallbacks:
      - says: What is made together is owned jointly, and each may use and license it freely.
        wording: The parties jointly own any invention that they make together, and each may use and license it without the consent of the other and with no duty to account.
    comment: Joint ownership makes it hard for either side to license or enforce. We suggest one owner, with a licence where the other needs it.
    note: Co-owners' rights differ from country to country. If we pay for the work, ask to own it.

  - id: licence
    title: Licence grant
    aliases: [License Grant, Grant of license]
    question: Does one party grant the other a licence?
    look_for:
      - hereby grants | grants to | shall grant | is granted + license | licence | right to use
      - grants + non-exclusive | royalty free | worldwide
    ignore: [nothing in this agreement | no license | no licence]

  - id: licence-transfer
    title: Non-transferable licence
    aliases: [Non-Transferable License]
    question: Is the licensee restricted from transferring its licence?
    look_for:
      - non-transferable | non-assignable | non-sublicensable + license | licence | right
      - not sublicense | not be sublicensed | no right to sublicense | without the right to sublicense

  - id: licensor-affiliates
    title: Licence from the licensor's affiliates
    aliases: [Affiliate License-Licensor]
    question: Do the licensor's affiliates grant a licence, or is their intellectual property licensed?
    look_for:
      - on behalf of itself and its affiliates | cause its affiliates to grant | affiliates hereby grant | affiliates grant + license | licence

  - id: licensee-affiliates
    title: Licence to the licensee's affiliates
    aliases: [Affiliate License-Licensee]
    question: Does a licence extend to the licensee's affiliates?
    look_for:
      - grants + and its affiliates | to its affiliates | and its subsidiaries + license | licence | sublicense

  - id: unlimited-licence
    title: Unlimited licence
    aliases: [Unlimited/All-You-Can-Eat-License]
    question: Is there an enterprise-wide licence, or one for unlimited use?
    look_for:
      - unlimited | enterprise wide + license | licence | users | copies | right to use
    ignore: [liability]

  - id: perpetual-licence
    title: Irrevocable or perpetual licence
    aliases: [Irrevocable or Perpetual License]
    question: Is any licence irrevocable or perpetual?
    look_for:
      - perpetual | irrevocable | in perpetuity + license | licence | right to use

  - id: escrow
    title: Source code escrow
    question: Must source code be deposited in escrow?
    look_for: [escrow | deposit + source code]

  - id: covenant-not-to-sue
    title: Covenant not to sue
    aliases: [No challenge]
    question: Is a party barred from challenging the other's intellectual property, or from bringing claims against it?
    look_for:
      - not to sue | not sue
      - not | never + contest | challenge | attack + validity | ownership | title | marks | trademark | patent
    severity: medium
    position:
      says: We give up no right to sue.
      clause: forbidden
      binds: us
      wording: Nothing in this Agreement limits the right of {us} to bring or defend any claim, including a claim about the validity of any intellectual property.
    fallbacks:
      - says: We do not contest the licensed trade marks, during the term only.
        must_say: during the term + trademarks | trade marks | marks
        must_not_say: thereafter | after | patent
        wording: During the term of this Agreement, {us} shall not contest the ownership by {them} of the trademarks licensed under it.
    comment: We cannot waive claims that we do not yet know of.
    note: A ban on challenging patents is unenforceable in some countries. A right for them to end the licence if we challenge is the usual alternative.

  - id: audit
    title: Audit rights
    aliases: [Audit]
    question: May a party audit or inspect the other's books, records or premises?
    look_for:
      - audit | inspect | examine + books | records | premises | facilities + right | may | permit | allow | available | access
    severity: low
    position:
      says: An audit of us needs notice.
      clause: optional
      binds: us
      must_say: notice | notify | notification | request
      wording: "{them} may audit the records of {us} that relate to this Agreement on at least 30 days' written notice, once a year, during business hours and at its own cost."
    comment: We are happy to be audited, on notice and without disruption to our business.
    note: Give no access to our systems. Offer a signed certificate of compliance first, and refuse an auditor who is paid by results.

  - id: warranty-duration
    title: Warranty period
    aliases: [Warranty Duration]
    question: For how long are the products or services warranted against defects?
    look_for:
      - warranty period
      - warrants | warranty + defects | conform | perform + days | months | year
    severity: medium
    position:
      says: The warranty lasts at least 90 days.
      at_least: 90 days
      binds: them
      wording: "{them} warrants that the products and services will conform to their specifications and be free from material defects for 90 days after delivery, and shall correct any failure at its own cost."
    fallbacks:
      - says: The warranty lasts at least 60 days.
        at_least: 60 days
        wording: "{them} warrants that the products and services will conform to their specifications and be free from material defects for 60 days after delivery, and shall correct any failure at its own cost."
      - says: The warranty lasts at least 30 days, if we also have acceptance tests or paid support.
        at_least: 30 days
        wording: "{them} warrants that the products and services will conform to their specifications and be free from material defects for 30 days after delivery, and shall correct any failure at its own cost."
    comment: We need long enough in real use to find any defects.
    note: For equipment, ask for twelve months. Try to start the period at acceptance rather than delivery.

  - id: indemnity
    title: Indemnity
    aliases: [Indemnification]
    question: Must a party indemnify the other against third parties' claims?
    look_for: [shall indemnify | will indemnify | agrees to indemnify | hold harmless | defend and indemnify, shall defend | will defend + claim]
    severity: high
    position:
      says: The other party indemnifies us.
      binds: them
      wording: "{them} shall defend and indemnify {us} against all losses, damages and reasonable costs arising from any claim by a third party that the products or services infringe its intellectual property rights, or that arises from the negligence or wilful misconduct of {them}."
    comment: You are best placed to know and control these risks, so we ask you to stand behind them.
    note: The infringement indemnity is the part to keep. We can give them conduct of the defence. Check that the cap on liability does not swallow it.

  - id: liability-cap
    title: Cap on liability
    aliases: [Limitation of liability]
    question: Is a party's liability limited in amount, in kind of loss or in the time for claims?
    look_for:
      - liability | liable + not exceed | be limited to | in no event | aggregate liability | maximum liability | total liability
      - liable | liability + consequential | indirect damages | punitive + not | no | neither
    ignore:
      - liability is unlimited | liability shall be unlimited | liability shall not be limited
      - nothing in + shall limit | will limit | shall exclude | limits liability | excludes liability
    severity: high
    position:
      says: Our liability is capped in amount.
      benefits: us
      wording: The total liability of {us} under or in connection with this Agreement shall not exceed the fees paid or payable in the 12 months before the claim arose. This does not limit any liability that the law does not allow to be limited.
    comment: Our exposure should be in proportion to the value of the contract.
    note: "We can make the cap mutual, but then keep their indemnities and breaches of confidence outside it. Read the exceptions: they may leave little capped."

  - id: uncapped-liability
    title: Uncapped liability
    question: Is liability unlimited for any kind of breach?
    look_for:
      - unlimited liability | liability shall be unlimited | liability is unlimited
      - except | not apply | nothing in + liability | liable | limitation + gross negligence | willful misconduct | wilful misconduct | fraud | personal injury | indemnification obligations | confidentiality + limit | exclude | consequential | exceed

  - id: liquidated-damages
    title: Liquidated damages
    aliases: [Termination fee]
    question: Is a fixed sum payable for a breach or on termination?
    look_for: [liquidated damages | termination fee | cancellation fee | termination charge | pay a penalty]
    severity: medium
    position:
      says: We pay no liquidated damages or termination fees.
      clause: forbidden
      binds: us
      wording: If {us} breaches or terminates this Agreement, it is liable only for the fees that have accrued and for any loss that {them} proves, and not for any fixed sum.
    fallbacks:
      - says: A termination fee is 25% of the remaining fees at most.
        must_say: remaining | unexpired | remainder
        at_most: 25%
        wording: If {us} terminates this Agreement for convenience, {us} shall pay a termination fee of 25% of the remaining fees for the current term, in full settlement.
      - says: A termination fee is 50% of the remaining fees at most.
        must_say: remaining | unexpired | remainder
        at_most: 50%
        wording: If {us} terminates this Agreement for convenience, {us} shall pay a termination fee of 50% of the remaining fees for the current term, in full settlement.
    comment: We will answer for actual loss, but cannot agree to a fixed sum that may bear no relation to it.
    note: Work out the sum on the worst date. Any fee should fall over time, be their only remedy, and not apply when we leave for their breach.

  - id: insurance
    title: Insurance
    question: Must a party maintain insurance?
    look_for:
      - maintain | carry | keep | obtain | procure + insurance
      - additional insured
    severity: low
    position:
      says: The other party maintains insurance.
      binds: them
      wording: "{them} shall maintain insurance with reputable insurers that is adequate to cover its liabilities under this Agreement, and shall give {us} evidence of it on request."
    fallbacks:
      - says: We do without the clause, for low-risk work by a supplier of ample means.
        clause: optional
    comment: We ask our suppliers to carry insurance that fits the work.
    note: An indemnity is only as good as the money behind it. For work on site or with our data, state the kinds and amounts of cover.

  - id: confidentiality
    title: Confidentiality
    question: Must the parties keep each other's information confidential?
    look_for:
      - confidential information + not disclose | not to disclose | in confidence | strict confidence
      - keep confidential | kept confidential | keep strictly confidential
      - shall keep | shall protect | shall hold | shall treat + confidential + information
    severity: high
    position:
      says: The other party keeps our information confidential.
      binds: them
      wording: Each party shall keep confidential all non-public information that it receives from the other party, shall use it only for the purposes of this Agreement, and shall disclose it only to those who need it for those purposes and are bound to confidence, or as the law requires.
    fallbacks:
      - says: We do without the clause, if a separate NDA covers this contract for its whole term.
        clause: optional
    comment: Each side will see the other's information, so we have made the duty mutual.
    note: Before relying on an earlier NDA, check its purpose and its term, and that the entire-agreement clause does not supersede it.

  - id: third-party-beneficiary
    title: Third-party beneficiary
    question: May someone who is not a party enforce the contract?
    look_for:
      - third party beneficiary | intended beneficiary + is | are | shall be
    ignore:
      - no third party beneficiary | no intended | no other + beneficiary
      - nothing | not intended | no person | not create | not confer + beneficiary
    severity: low
    position:
      says: Only the parties can enforce the contract.
      clause: forbidden
      wording: No person other than the parties has any right to enforce this Agreement.
    fallbacks:
      - says: Only those who are indemnified may enforce it, and only the indemnity.
        must_say: indemnified | indemnitees + only | solely
        wording: The persons indemnified under this Agreement are intended third party beneficiaries of the indemnity only, and the parties may amend this Agreement without their consent.
    comment: We would like only the parties to be able to enforce or vary the contract.
    note: If our own affiliates use the products, we may want rights for them. The parties must stay free to amend without anyone's consent.

  - id: force-majeure
    title: Force majeure
    question: Is a party excused by events beyond its control?
    look_for: [force majeure | act of god | beyond its reasonable control | beyond the reasonable control]
    severity: low
    position:
      says: Events beyond our control excuse us.
      benefits: us
      wording: Neither party is liable for any delay or failure to perform that is caused by an event beyond its reasonable control, provided that it promptly notifies the other party and takes reasonable steps to resume performance.
    fallbacks:
      - says: We do without the clause, if our only real duty is to pay.
        clause: optional
    comment: Relief for events beyond a party's control should apply to both sides.
    note: This mostly helps the supplier. Make sure that fees stop while the service does, and that we can leave after a long outage.

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the contract?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    severity: medium
    position:
      says: A governing law is named.
      wording: This Agreement, and any dispute or claim arising out of it, is governed by the law of the jurisdiction in which {us} has its principal place of business.
    comment: We have named a governing law, so that neither side has to argue about it later.
    note: Replace the formula with the name of our home law. Any law that is named meets the position, so read which it is, and take local advice on an unfamiliar one.
