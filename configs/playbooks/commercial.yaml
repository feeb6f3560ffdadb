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
    position: {says: The first term is five years at most., at_most: 5 years}

  - id: renewal
    title: Renewal
    aliases: [Renewal Term, Automatic renewal]
    question: Does the contract renew or extend after its initial term, and for how long?
    look_for:
      - renew | renewal | extend + automatically | successive | additional | further + term | year | month | period
      - option to renew | option to extend | right to renew
    position: {says: A renewal lasts a year at most., clause: optional, at_most: 1 year, binds: us}

  - id: renewal-notice
    title: Notice to stop renewal
    aliases: [Notice Period to Terminate Renewal]
    question: How much notice must a party give to stop the contract from renewing?
    look_for:
      - renew | renewal | automatically extended + unless + notice | notify
      - not to renew | non-renewal | not to extend + notice | notify
    position: {says: Ninety days' notice is enough., clause: optional, at_most: 90 days, binds: us}

  - id: termination-for-convenience
    title: Termination for convenience
    aliases: [Termination without cause]
    question: May a party terminate without cause, by giving notice?
    look_for:
      - terminate | cancel + without cause | for convenience | for any reason or no | for no reason | without reason
      - may terminate | may be terminated | right to terminate + at any time | for any reason + notice
    ignore: [breach | default | insolvent | bankruptcy]
    position: {says: The other party must give at least 30 days' notice., clause: optional, binds: us, at_least: 30 days}

  - id: termination-for-breach
    title: Termination for breach
    aliases: [Termination for cause]
    question: May a party terminate if the other breaches the contract?
    look_for:
      - may terminate | right to terminate | may be terminated | entitled to terminate + breach | default
    position:
      says: A breach can be cured before the contract ends.
      must_say: cure | uncured | not cure | not been cured | to remedy | not remedy | not been remedied | unremedied | to correct | not correct | rectify | remedied within | remedy such | remedy the | continues for | continues after
      binds: us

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
    position: {says: There are at least 30 days to pay., at_least: 30 days, binds: us}

  - id: late-payment
    title: Interest on late payment
    question: What interest does a late payment bear?
    look_for:
      - late | overdue | past due | when due | unpaid + bear interest | accrue interest | interest at | interest accrues | interest shall accrue | interest of | late charge | late fee
    position: {says: Interest is 1.5% a month at most., clause: optional, at_most: 1.5% a month, binds: us}

  - id: price-restrictions
    title: Price restrictions
    aliases: [Price increases]
    question: Is a party's freedom to raise or lower prices restricted?
    look_for:
      - price | fees | rates + increase | raise + not exceed | no more than | not more than | not increase | not be increased
      - price | fees + remain fixed | remain firm | be fixed for | are fixed for
      - may raise | may increase + by no more than | by not more than | by up to
    position: {says: Prices rise by 5% at most., clause: optional, at_most: 5%}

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
    position: {says: We commit to no minimum., clause: forbidden, binds: us}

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
    position: {says: We share no revenue., clause: forbidden, binds: us}

  - id: exclusivity
    title: Exclusivity
    question: Must a party deal exclusively with the other, or is an exclusive right granted?
    look_for:
      - exclusive + distributor | supplier | provider | reseller | agent | partner | sponsor + appoint | shall be | will be
      - grant + exclusive right | exclusive license | exclusive licence | an exclusive | exclusive basis
      - purchase | buy | source + exclusively | all of its requirements
    ignore: [exclusive jurisdiction | exclusive remedy]
    position: {says: We give no exclusivity., clause: forbidden, binds: us}

  - id: non-compete
    title: Non-compete
    aliases: [Non-competition]
    question: Is a party restricted from competing, or from operating in a territory or line of business?
    look_for:
      - not compete | not to compete
      - shall not | will not | agrees not | neither party + compete | competitive | competitor + engage | sell | market | develop | promote | distribute | business
    ignore: [may assign | shall assign | not assign]
    position: {says: We are free to compete., clause: forbidden, binds: us}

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
    position: {says: We may approach customers freely., clause: forbidden, binds: us}

  - id: employee-non-solicitation
    title: Non-solicitation of employees
    aliases: [No-Solicit of Employees]
    question: Is a party restricted from soliciting or hiring the other's employees?
    look_for:
      - solicit | entice | induce | hire | recruit + employee | employment | personnel + not | neither
    position: {says: Any such restriction lasts a year at most., clause: optional, at_most: 1 year, binds: us}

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
    position: {says: We give no such right., clause: forbidden, binds: us}

  - id: assignment
    title: Assignment
    aliases: [Anti-Assignment]
    question: Does assigning the contract need the other party's consent, or notice to it?
    look_for:
      - assign + agreement | contract | rights | obligations + consent | approval
      - not assign | not be assigned | not assignable | neither party may assign | neither party shall assign
    position: {says: The other party cannot assign without our consent., binds: them}

  - id: change-of-control
    title: Change of control
    question: Does a merger, sale or change of control need consent or notice, or allow termination?
    look_for:
      - change of control | change in control | change of ownership | change in ownership + terminate | consent | notice | notify
      - merger | substantially all + may terminate | right to terminate | deemed an assignment
    position: {says: A change in our control has no consequences., clause: forbidden, binds: us}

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
    position: {says: Nothing is owned jointly., clause: forbidden}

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
    position: {says: We give up no right to sue., clause: forbidden, binds: us}

  - id: audit
    title: Audit rights
    aliases: [Audit]
    question: May a party audit or inspect the other's books, records or premises?
    look_for:
      - audit | inspect | examine + books | records | premises | facilities + right | may | permit | allow | available | access
    position: {says: An audit of us needs notice., clause: optional, binds: us, must_say: notice | notify | request}

  - id: warranty-duration
    title: Warranty period
    aliases: [Warranty Duration]
    question: For how long are the products or services warranted against defects?
    look_for:
      - warranty period
      - warrants | warranty + defects | conform | perform + days | months | year
    position: {says: The warranty lasts at least 90 days., at_least: 90 days, binds: them}

  - id: indemnity
    title: Indemnity
    aliases: [Indemnification]
    question: Must a party indemnify the other against third parties' claims?
    look_for: [shall indemnify | will indemnify | agrees to indemnify | hold harmless | defend and indemnify, shall defend | will defend + claim]
    position: {says: The other party indemnifies us., binds: them}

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
    position: {says: Our liability is capped in amount., benefits: us}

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
    position: {says: We pay no liquidated damages or termination fees., clause: forbidden, binds: us}

  - id: insurance
    title: Insurance
    question: Must a party maintain insurance?
    look_for:
      - maintain | carry | keep | obtain | procure + insurance
      - additional insured
    position: {says: The other party maintains insurance., binds: them}

  - id: confidentiality
    title: Confidentiality
    question: Must the parties keep each other's information confidential?
    look_for:
      - confidential information + not disclose | not to disclose | in confidence | strict confidence
      - keep confidential | kept confidential | keep strictly confidential
      - shall keep | shall protect | shall hold | shall treat + confidential + information
    position: {says: The other party keeps our information confidential., binds: them}

  - id: third-party-beneficiary
    title: Third-party beneficiary
    question: May someone who is not a party enforce the contract?
    look_for:
      - third party beneficiary | intended beneficiary + is | are | shall be
    ignore:
      - no third party beneficiary | no intended | no other + beneficiary
      - nothing | not intended | no person | not create | not confer + beneficiary
    position: {says: Only the parties can enforce the contract., clause: forbidden}

  - id: force-majeure
    title: Force majeure
    question: Is a party excused by events beyond its control?
    look_for: [force majeure | act of god | beyond its reasonable control | beyond the reasonable control]
    position: {says: Events beyond our control excuse us., benefits: us}

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the contract?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    position: {says: A governing law is named.}
