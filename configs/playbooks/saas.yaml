# A starting point, written by a model and not legal advice. Its positions suit the customer.
# An item that is also in `commercial` or `data-protection` has the same question, look_for and ignore there,
# so that one shipped model serves both.
title: Software as a service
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
    position: {says: A renewal lasts a year at most., binds: us, clause: optional, at_most: 1 year}

  - id: renewal-notice
    title: Notice to stop renewal
    aliases: [Notice Period to Terminate Renewal]
    question: How much notice must a party give to stop the contract from renewing?
    look_for:
      - renew | renewal | automatically extended + unless + notice | notify
      - not to renew | non-renewal | not to extend + notice | notify
    position: {says: Ninety days' notice is enough., binds: us, clause: optional, at_most: 90 days}

  - id: termination-for-convenience
    title: Termination for convenience
    aliases: [Termination without cause]
    question: May a party terminate without cause, by giving notice?
    look_for:
      - terminate | cancel + without cause | for convenience | for any reason or no | for no reason | without reason
      - may terminate | may be terminated | right to terminate + at any time | for any reason + notice
    ignore: [breach | default | insolvent | bankruptcy]
    position: {says: It takes at least 30 days' notice., binds: us, clause: optional, at_least: 30 days}

  - id: termination-for-breach
    title: Termination for breach
    aliases: [Termination for cause]
    question: May a party terminate if the other breaches the contract?
    look_for:
      - may terminate | right to terminate | may be terminated | entitled to terminate + breach | default
    position:
      says: A breach can be cured before the contract ends.
      binds: us
      must_say: cure | uncured | not cure | not been cured | to remedy | not remedy | not been remedied | unremedied | to correct | not correct | rectify

  - id: suspension
    title: Suspension
    aliases: [Suspension of service]
    question: May the provider suspend the service, and must it give notice first?
    look_for:
      - suspend | disable | throttle + service | access | account + may | right to | entitled to | can
    ignore: [not suspend | no right to | force majeure]
    position:
      says: The service is suspended only with notice.
      clause: optional
      benefits: them
      must_say: notice | notify | notifying | warning

  - id: changes-to-terms
    title: One-sided changes of terms
    aliases: [Changes to these terms, Modifications]
    question: May the provider change the terms without the customer's agreement?
    look_for:
      - may modify | may update | may amend | may change | may revise | right to modify | right to change | right to amend + these terms | this agreement | this addendum | policy
      - continued use + accept | acceptance + changes | modified | updated | revised
    ignore: [signed by both | signed by each | signed by the parties | mutual agreement]
    position: {says: The terms change only if we agree., clause: forbidden, benefits: them}

  - id: payment-terms
    title: Payment terms
    question: Within what time must invoices be paid?
    look_for:
      - pay | payment | payable | due + invoice + days
      - payable net | due net | terms are net
    position: {says: There are at least 30 days to pay., binds: us, at_least: 30 days}

  - id: late-payment
    title: Interest on late payment
    question: What interest does a late payment bear?
    look_for:
      - late | overdue | past due | when due | unpaid + bear interest | accrue interest | interest at | interest accrues | interest shall accrue | interest of | late charge | late fee
    position: {says: Interest is 1.5% a month at most., binds: us, clause: optional, at_most: 1.5% a month}

  - id: fee-increases
    title: Fee increases
    aliases: [Price increases, Fee changes]
    question: May the provider raise its fees, and by how much?
    look_for:
      - fees | price | pricing | rates | charges + may increase | may raise | may change | may adjust | will increase | shall increase | right to increase | right to change | subject to change
      - renew | renewal + then-current | list price | uplift + fees | price | pricing | rates
    ignore: [not increase during | remain fixed]
    position: {says: Fees rise by 5% at most., clause: optional, at_most: 5%}

  - id: volume-restriction
    title: Volume restriction
    aliases: [Usage limits]
    question: Does use above a threshold cost more or need consent?
    look_for:
      - exceed | in excess of + volume | usage | users | hours | quantity | capacity + additional | charge | fee | consent
      - overage

  - id: liquidated-damages
    title: Liquidated damages
    aliases: [Termination fee]
    question: Is a fixed sum payable for a breach or on termination?
    look_for: [liquidated damages | termination fee | cancellation fee | termination charge | pay a penalty]
    position: {says: There are no liquidated damages or termination fees., binds: us, clause: forbidden}

  - id: service-levels
    title: Availability
    aliases: [Service levels, Uptime, Service level agreement]
    question: What availability does the provider commit to?
    look_for:
      - uptime | availability + at least | target | commitment | guarantee | maintain | percent
      - available + of the time
    ignore: [not guarantee | not warrant | no service level]
    position: {says: The service is available at least 99.5% of the time., at_least: 99.5%}

  - id: service-credits
    title: Service credits
    aliases: [Service level credits]
    question: Does the customer get a credit or refund if the service misses its service levels?
    look_for:
      - service credit | service level credit | SLA credit + entitled | receive | eligible | issue | provide | apply
      - credit | refund | rebate + uptime | availability | downtime | outage | service level
    ignore: [no credit | no service credit | not entitled | not be entitled | not eligible]
    position: {says: A missed service level earns a credit., benefits: us}

  - id: service-warranty
    title: Warranty of the service
    aliases: [Performance warranty]
    question: Does the provider warrant that the service will work as it is described?
    look_for:
      - warrants | undertakes | promises + service | software | platform | product + documentation | specifications | as described | functionality
    ignore: [not warrant | disclaims | no warranty]
    position: {says: The service is warranted to work as described., benefits: us}

  - id: data-ownership
    title: Ownership of customer data
    aliases: [Customer data]
    question: Does the customer keep ownership of the data that it puts into the service?
    look_for:
      - customer data | customer content | client data | your data | your content | subscriber data + retains | owns | property of | belongs to | retain ownership
    ignore: [usage data | aggregated data | feedback, other than customer data | excluding customer data | except for customer data]
    position: {says: Our data stays ours., benefits: us}

  - id: data-use
    title: Provider's own use of the data
    aliases: [Aggregated data, Usage data, Use of customer data]
    question: May the provider use the customer's data for its own purposes, such as analytics, product development or marketing?
    look_for:
      - may use | may collect | may analyze | may analyse | right to use | license to use | licence to use + data | content + improve | develop | benchmarking | analytics | marketing | own purposes | business purposes
      - aggregated | de-identified | anonymized | anonymised + data | information + may | right to | free to
    ignore: [not use | never use | not sell | no right to use]
    position: {says: The provider has no right to use our data for its own purposes., clause: forbidden, benefits: them}

  - id: model-training
    title: Training of models on the data
    aliases: [Machine learning, Artificial intelligence, AI training]
    question: May the provider use the customer's data to train or improve machine-learning models?
    look_for:
      - train | fine-tune | improve | develop + machine learning | artificial intelligence | AI | models | algorithms + data | content | inputs | prompts
    ignore: [not use | not be used | not used | never use | never used | not train | never train | don't train | don't use]
    position: {says: The provider has no right to train models on our data., clause: forbidden, benefits: them}

  - id: security
    title: Security measures
    aliases: [Security, Data security, Information security]
    question: Must the provider keep security measures in place to protect the data?
    look_for:
      - technical | administrative + organizational | organisational | physical + measures | safeguards | controls
      - maintain | implement + security program | security programme | security measures | security controls | ISO 27001
      - encrypt + at rest | in transit
    ignore: [customer is responsible | you are responsible, not guarantee]
    position: {says: The provider must keep our data secure., binds: them}

  - id: breach-notice
    title: Notice of a data breach
    aliases: [Personal data breach, Security incident, Breach notification]
    question: How soon must the provider give the customer notice of a data breach?
    look_for:
      - notify | inform | report | notice + data breach | security incident | security breach | breach of security | data incident
    ignore: [incident means | breach means, not an acknowledgement | not an admission | not be construed]
    position: {says: We get notice of a breach within 72 hours., binds: them, at_most: 72 hours}

  - id: sub-processors
    title: Sub-processors
    aliases: [Subprocessors, Subcontractors]
    question: On what terms may the provider engage others to process the data?
    look_for:
      - sub-processor | subprocessor | another processor + engage | appoint | new | add | replace | object | authorizes | authorises | consent
      - subcontract | subcontractor + data | processing + may | consent | notice
    ignore: [processor means | subprocessor means]
    position:
      says: We are told of a new sub-processor, or asked first.
      must_say: notice | notify | inform | object | prior written | prior consent | prior approval | prior specific

  - id: transfers
    title: International transfers
    aliases: [Data transfers, Cross-border transfers, Data location]
    question: Where may the data be stored or sent, and under what safeguards?
    look_for:
      - transfer | store | process | host + data | personal information + outside | third country | any country | other countries | cross-border
      - standard contractual clauses | binding corporate rules | data privacy framework + transfer | apply | incorporated
    ignore: [clauses means | transfer means]
    position:
      says: Data goes abroad only with our consent or a legal safeguard.
      must_say: contractual clauses | SCCs | binding corporate rules | adequacy | adequate | safeguards | transfer mechanism | data privacy framework | prior written consent | prior consent

  - id: return-and-deletion
    title: Return and deletion of data
    aliases: [Deletion of data, Data export]
    question: Must the provider return or delete the data when the contract ends?
    look_for:
      - delete | return | erase | destroy | export | retrieve + data | customer content | personal information + termination | expiration | expiry | end of
    ignore: [no obligation]
    position: {says: Our data is returned or deleted at the end., benefits: us}

  - id: data-audit
    title: Audit of the provider
    aliases: [Audits, Audit rights]
    question: May the customer audit how the provider handles the data, or see its audit reports?
    look_for:
      - audit | inspection + demonstrate compliance | verify compliance | contribute to | data protection | processing | security
      - SOC 2 | audit report | penetration test + provide | make available | request
    ignore: [no right to audit | not audit, use of the service]
    position: {says: We can audit the provider or see its audit reports., benefits: us}

  - id: confidentiality
    title: Confidentiality
    question: Must the parties keep each other's information confidential?
    look_for:
      - confidential information + not disclose | not to disclose | in confidence | strict confidence
      - keep confidential | kept confidential | keep strictly confidential
      - shall keep | shall protect | shall hold | shall treat + confidential + information
    position: {says: Information is kept confidential., binds: them}

  - id: publicity
    title: Use of the customer's name
    aliases: [Publicity, Logo rights]
    question: May the provider use the customer's name or logo in its marketing?
    look_for:
      - name | logo + marketing | promotional | customer list | website + may | right to | grants
      - may identify | may list | may refer to + as a customer | as a client
    ignore: [neither party | not use | prior written consent]
    position: {says: Our name is used only with our consent., clause: forbidden, benefits: them}

  - id: indemnity
    title: Indemnity
    aliases: [Indemnification]
    question: Must a party indemnify the other against third parties' claims?
    look_for: [shall indemnify | will indemnify | agrees to indemnify | hold harmless | defend and indemnify, shall defend | will defend + claim]
    position: {says: There is an indemnity., binds: them}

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
    position: {says: The provider's cap is at least a year's fees., clause: optional, benefits: them, at_least: 12 months of fees}

  - id: uncapped-liability
    title: Uncapped liability
    question: Is liability unlimited for any kind of breach?
    look_for:
      - unlimited liability | liability shall be unlimited | liability is unlimited
      - except | not apply | nothing in + liability | liable | limitation + gross negligence | willful misconduct | wilful misconduct | fraud | personal injury | indemnification obligations | confidentiality + limit | exclude | consequential | exceed

  - id: insurance
    title: Insurance
    question: Must a party maintain insurance?
    look_for:
      - maintain | carry | keep | obtain | procure + insurance
      - additional insured
    position: {says: Insurance is maintained., binds: them}

  - id: assignment
    title: Assignment
    aliases: [Anti-Assignment]
    question: Does assigning the contract need the other party's consent, or notice to it?
    look_for:
      - assign + agreement | contract | rights | obligations + consent | approval
      - not assign | not be assigned | not assignable | neither party may assign | neither party shall assign
    position: {says: Assignment needs consent., binds: them, must_say: consent | approval | permission}

  - id: force-majeure
    title: Force majeure
    question: Is a party excused by events beyond its control?
    look_for: [force majeure | act of god | beyond its reasonable control | beyond the reasonable control]
    position: {says: Events beyond a party's control excuse it., benefits: us}

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the contract?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    position: {says: A governing law is named.}
