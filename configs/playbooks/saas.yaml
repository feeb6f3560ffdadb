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
      binds: us
      clause: optional
      at_most: 1 year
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
      binds: us
      clause: optional
      at_most: 90 days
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
      says: It takes at least 30 days' notice.
      binds: us
      clause: optional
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
      binds: us
      must_say: cure | uncured | not cure | not been cured | to remedy | not remedy | not been remedied | unremedied | to correct | not correct | rectify
      wording: Either party may terminate this Agreement by written notice if the other party commits a material breach and fails to cure it within 30 days after receiving written notice of the breach.
    comment: Either side should have the chance to put a breach right before the contract ends.
    note: We can accept a shorter period for non-payment, and none for a breach that cannot be cured.

  - id: suspension
    title: Suspension
    aliases: [Suspension of service]
    question: May the provider suspend the service, and must it give notice first?
    look_for:
      - suspend | disable | throttle + service | access | account + may | right to | entitled to | can
    ignore: [not suspend | no right to | force majeure]
    severity: high
    position:
      says: The service is suspended only with notice.
      clause: optional
      benefits: them
      must_say: notice | notify | notifying | warning
      wording: "{them} may suspend the service only for a material breach by {us} or a serious threat to security, only after giving written notice and a reasonable opportunity to put the matter right, and only so far and for so long as is necessary."
    comment: We will depend on the service, so we need warning and a chance to fix a problem before it is switched off.
    note: In a real emergency we can accept notice straight afterwards. Never accept suspension over a disputed invoice, and keep access to our data.

  - id: changes-to-terms
    title: One-sided changes of terms
    aliases: [Changes to these terms, Modifications]
    question: May the provider change the terms without the customer's agreement?
    look_for:
      - may modify | may update | may amend | may change | may revise | right to modify | right to change | right to amend + these terms | this agreement | this addendum | policy
      - continued use + accept | acceptance + changes | modified | updated | revised
    ignore: [signed by both | signed by each | signed by the parties | mutual agreement]
    severity: high
    position:
      says: The terms change only if we agree.
      clause: forbidden
      benefits: them
      wording: No change to this Agreement is effective unless it is in writing and signed by both parties.
    fallbacks:
      - says: They may make changes on notice, and we may then leave with a refund.
        must_say: [notice | notify, terminate + refund]
        wording: "{them} may amend this Agreement on at least 30 days' written notice, in which case {us} may terminate it before the change takes effect and receive a refund of prepaid fees."
    comment: The terms that we negotiate should change only if we both agree.
    note: "Look for policies that are brought in by a link: they can be changed just as easily. Attach today's version."

  - id: payment-terms
    title: Payment terms
    question: Within what time must invoices be paid?
    look_for:
      - pay | payment | payable | due + invoice + days
      - payable net | due net | terms are net
    severity: low
    position:
      says: There are at least 30 days to pay.
      binds: us
      at_least: 30 days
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
      binds: us
      clause: optional
      at_most: 1.5% a month
      wording: "{us} shall pay interest on any undisputed amount that is overdue at 1.5% a month, or at the highest lawful rate if that is lower."
    fallbacks:
      - says: Interest is 2% a month at most.
        at_most: 2% a month
        wording: "{us} shall pay interest on any undisputed amount that is overdue at 2% a month, or at the highest lawful rate if that is lower."
    comment: We accept interest on undisputed sums, at a rate that compensates rather than penalises.
    note: Keeping disputed sums out matters more than the rate. Where a statutory rate is lower, ask for that.

  - id: fee-increases
    title: Fee increases
    aliases: [Price increases, Fee changes]
    question: May the provider raise its fees, and by how much?
    look_for:
      - fees | price | pricing | rates | charges + may increase | may raise | may change | may adjust | will increase | shall increase | right to increase | right to change | subject to change
      - renew | renewal + then-current | list price | uplift + fees | price | pricing | rates
    ignore: [not increase during | remain fixed]
    severity: medium
    position:
      says: Fees rise by 5% at most.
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
    severity: medium
    position:
      says: There are no liquidated damages or termination fees.
      binds: us
      clause: forbidden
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

  - id: service-levels
    title: Availability
    aliases: [Service levels, Uptime, Service level agreement]
    question: What availability does the provider commit to?
    look_for:
      - uptime | availability + at least | target | commitment | guarantee | maintain | percent
      - available + of the time
    ignore: [not guarantee | not warrant | no service level]
    severity: medium
    position:
      says: The service is available at least 99.5% of the time.
      at_least: 99.5%
      wording: "{them} shall maintain availability of the service of at least 99.5% in each calendar month."
    fallbacks:
      - says: The service is available at least 99% of the time, if it is not critical.
        at_least: 99%
        wording: "{them} shall maintain availability of the service of at least 99% in each calendar month."
    comment: We need a firm commitment to availability, measured each month.
    note: 99.5% allows about 3.6 hours of downtime a month, and 99% about 7.3. Ask for 99.9% for a critical system, and read what is excluded.

  - id: service-credits
    title: Service credits
    aliases: [Service level credits]
    question: Does the customer get a credit or refund if the service misses its service levels?
    look_for:
      - service credit | service level credit | SLA credit + entitled | receive | eligible | issue | provide | apply
      - credit | refund | rebate + uptime | availability | downtime | outage | service level
    ignore: [no credit | no service credit | not entitled | not be entitled | not eligible]
    severity: low
    position:
      says: A missed service level earns a credit.
      benefits: us
      wording: If the service misses a service level in any month, {us} is entitled to a service credit of 10% of that month's fees, without prejudice to its other remedies.
    fallbacks:
      - says: We do without credits, if we may terminate for repeated failures.
        clause: optional
    comment: A service level needs a consequence, and a credit is the simplest one.
    note: Credits are small. If they are to be our only remedy, get a right to terminate for repeated failures.

  - id: service-warranty
    title: Warranty of the service
    aliases: [Performance warranty]
    question: Does the provider warrant that the service will work as it is described?
    look_for:
      - warrants | undertakes | promises + service | software | platform | product + documentation | specifications | as described | functionality
    ignore: [not warrant | disclaims | no warranty]
    severity: medium
    position:
      says: The service is warranted to work as described.
      benefits: us
      wording: "{them} warrants that the service will perform materially in accordance with its documentation, and that its functionality will not be materially reduced during the term."
    comment: We are buying the service as it is described, and ask you to stand behind that description.
    note: We can accept repair, and then termination with a refund, as the remedy. Do not accept "as is" for a paid service.

  - id: data-ownership
    title: Ownership of customer data
    aliases: [Customer data]
    question: Does the customer keep ownership of the data that it puts into the service?
    look_for:
      - customer data | customer content | client data | your data | your content | subscriber data + retains | owns | property of | belongs to | retain ownership
    ignore: [usage data | aggregated data | feedback, other than customer data | excluding customer data | except for customer data]
    severity: high
    position:
      says: Our data stays ours.
      benefits: us
      wording: "{us} owns and retains all right, title and interest in the customer data, meaning all data that it or its users submit to the service or generate with it."
    comment: This confirms that our data remains ours.
    note: Do not concede this. Check that the definition covers outputs, and that their licence is only to provide the service.

  - id: data-use
    title: Provider's own use of the data
    aliases: [Aggregated data, Usage data, Use of customer data]
    question: May the provider use the customer's data for its own purposes, such as analytics, product development or marketing?
    look_for:
      - may use | may collect | may analyze | may analyse | right to use | license to use | licence to use + data | content + improve | develop | benchmarking | analytics | marketing | own purposes | business purposes
      - aggregated | de-identified | anonymized | anonymised + data | information + may | right to | free to
    ignore: [not use | never use | not sell | no right to use]
    severity: high
    position:
      says: The provider has no right to use our data for its own purposes.
      clause: forbidden
      benefits: them
      wording: "{them} shall not use the data of {us} for any purpose other than providing the service to {us}."
    fallbacks:
      - says: They may use only aggregated, anonymous data, to improve the service.
        must_say: [aggregated + anonymized | anonymised | de-identified, solely | only + improve]
        must_not_say: sell | marketing | any purpose
        wording: "{them} may use aggregated and anonymized data about use of the service, from which neither {us} nor any individual can be identified, solely to improve the service."
    comment: Our data is entrusted to you so that you can provide the service, and we cannot permit other uses.
    note: Ask the privacy team before using the fallback. Anonymising personal data is itself processing, and our own customers' contracts may forbid it.

  - id: model-training
    title: Training of models on the data
    aliases: [Machine learning, Artificial intelligence, AI training]
    question: May the provider use the customer's data to train or improve machine-learning models?
    look_for:
      - train | fine-tune | improve | develop + machine learning | artificial intelligence | AI | models | algorithms + data | content | inputs | prompts
    ignore: [not use | not be used | not used | never use | never used | not train | never train | don't train | don't use]
    severity: high
    position:
      says: The provider has no right to train models on our data.
      clause: forbidden
      benefits: them
      wording: "{them} shall not use the data of {us}, or allow anyone else to use it, to train or improve any machine learning or artificial intelligence model."
    fallbacks:
      - says: They may train only a model that serves us alone and is deleted at the end.
        wording: "{them} may use the data of {us} to train machine learning models solely for the use of {us}, and shall delete those models when this Agreement ends."
    comment: Data cannot be taken back out of a trained model, so we cannot allow ours to be used for training.
    note: This must bind their model vendors too. A setting that we have to switch off is not enough.

  - id: security
    title: Security measures
    aliases: [Security, Data security, Information security]
    question: Must the provider keep security measures in place to protect the data?
    look_for:
      - technical | administrative + organizational | organisational | physical + measures | safeguards | controls
      - maintain | implement + security program | security programme | security measures | security controls | ISO 27001
      - encrypt + at rest | in transit
    ignore: [customer is responsible | you are responsible, not guarantee]
    severity: high
    position:
      says: The provider must keep our data secure.
      binds: them
      wording: "{them} shall implement and maintain appropriate technical and organisational measures, including encryption in transit and at rest, to protect the data of {us} against unauthorised access, loss and alteration."
    comment: We need a binding commitment on security for any provider that holds our data.
    note: For personal data the law generally requires this term. Have the security team read their measures, and do not let them be weakened during the term.

  - id: breach-notice
    title: Notice of a data breach
    aliases: [Personal data breach, Security incident, Breach notification]
    question: How soon must the provider give the customer notice of a data breach?
    look_for:
      - notify | inform | report | notice + data breach | security incident | security breach | breach of security | data incident
    ignore: [incident means | breach means, not an acknowledgement | not an admission | not be construed]
    severity: high
    position:
      says: We get notice of a breach within 72 hours.
      binds: them
      at_most: 72 hours
      wording: "{them} shall notify {us} of any data breach that affects the data of {us} without undue delay, and in any event within 72 hours after becoming aware of it."
    fallbacks:
      - says: We get notice within five days, if no personal or regulated data is involved.
        at_most: 5 days
        wording: "{them} shall notify {us} of any data breach that affects the data of {us} without undue delay, and in any event within five days after becoming aware of it."
    comment: We have deadlines of our own with regulators and customers, and need to hear from you in time to meet them.
    note: Ask for 24 or 48 hours where the data is sensitive. The time should run from awareness, not from "confirmation".

  - id: sub-processors
    title: Sub-processors
    aliases: [Subprocessors, Subcontractors]
    question: On what terms may the provider engage others to process the data?
    look_for:
      - sub-processor | subprocessor | another processor + engage | appoint | new | add | replace | object | authorizes | authorises | consent
      - subcontract | subcontractor + data | processing + may | consent | notice
    ignore: [processor means | subprocessor means]
    severity: medium
    position:
      says: We are told of a new sub-processor, or asked first.
      must_say: notice | notify | inform | object | prior written | prior consent | prior approval | prior specific
      wording: "{them} shall give {us} at least 30 days' written notice before it engages a new sub-processor, and {us} may object on reasonable grounds. {them} shall bind each sub-processor to equivalent obligations, and remains liable for it."
    comment: We need to know who handles our data, and to be able to object before that changes.
    note: Notice by e-mail is fine, and a web page that we must watch is not. If an objection is not resolved, we should be able to leave with a refund.

  - id: transfers
    title: International transfers
    aliases: [Data transfers, Cross-border transfers, Data location]
    question: Where may the data be stored or sent, and under what safeguards?
    look_for:
      - transfer | store | process | host + data | personal information + outside | third country | any country | other countries | cross-border
      - standard contractual clauses | binding corporate rules | data privacy framework + transfer | apply | incorporated
      - store | host | hold | reside | located + data | personal information + only in | only within | solely in | exclusively in | data centre | data center | region
    ignore: [clauses means | transfer means]
    severity: high
    position:
      says: Data goes abroad only with our consent or a legal safeguard.
      must_say: contractual clauses | SCCs | binding corporate rules | adequacy | adequate | safeguards | transfer mechanism | data privacy framework | prior written consent | prior consent
      wording: "{them} shall not transfer the data of {us} outside the country in which it was collected unless {us} has given its prior written consent, or the transfer is covered by an adequacy decision, standard contractual clauses or another safeguard that the law recognises."
    fallbacks:
      - says: The data is kept in one named place. Check that it is not abroad for us.
        must_say: store | host | hold | keep | reside | located + only in | only within | solely in | exclusively in
        wording: "{them} shall store and process the data of {us} only in the country in which it was collected."
    comment: We may let data go abroad only under a safeguard that the law recognises.
    note: Remote access by support staff counts as a transfer. Ask the privacy team whether a transfer assessment is needed, or the data must stay in one country.

  - id: return-and-deletion
    title: Return and deletion of data
    aliases: [Deletion of data, Data export]
    question: Must the provider return or delete the data when the contract ends?
    look_for:
      - delete | return | erase | destroy | export | retrieve + data | customer content | personal information + termination | expiration | expiry | end of
    ignore: [no obligation]
    severity: high
    position:
      says: Our data is returned or deleted at the end.
      benefits: us
      wording: On termination or expiry of this Agreement, {them} shall return all data of {us} in a commonly used format, and shall then delete every copy within 30 days unless the law requires it to be kept.
    comment: We need our data back in a usable form when the contract ends, and to know that no copies remain.
    note: Return must not depend on payment or on why the contract ended. Up to 90 days for backups to expire is acceptable.

  - id: data-audit
    title: Audit of the provider
    aliases: [Audits, Audit rights]
    question: May the customer audit how the provider handles the data, or see its audit reports?
    look_for:
      - audit | inspection + demonstrate compliance | verify compliance | contribute to | data protection | processing | security
      - SOC 2 | audit report | penetration test + provide | make available | request
    ignore: [no right to audit | not audit, use of the service]
    severity: medium
    position:
      says: We can audit the provider or see its audit reports.
      benefits: us
      wording: "{us} may audit the processing and security of its data by {them} once a year on reasonable notice, and after any data breach. {them} shall provide its current independent audit reports on request."
    comment: We must be able to verify how our data is handled. We will look to your independent reports first.
    note: A large provider will offer only SOC 2 or ISO 27001 reports. Accept that as the first step, and keep an inspection for a breach or a regulator's demand.

  - id: confidentiality
    title: Confidentiality
    question: Must the parties keep each other's information confidential?
    look_for:
      - confidential information + not disclose | not to disclose | in confidence | strict confidence
      - keep confidential | kept confidential | keep strictly confidential
      - shall keep | shall protect | shall hold | shall treat + confidential + information
    severity: high
    position:
      says: Information is kept confidential.
      binds: them
      wording: Each party shall keep confidential all non-public information that it receives from the other party, shall use it only for the purposes of this Agreement, and shall disclose it only to those who need it for those purposes and are bound to confidence, or as the law requires.
    fallbacks:
      - says: We do without the clause, if a separate NDA covers this contract for its whole term.
        clause: optional
    comment: Each side will see the other's information, so we have made the duty mutual.
    note: Before relying on an earlier NDA, check its purpose and its term, and that the entire-agreement clause does not supersede it.

  - id: publicity
    title: Use of the customer's name
    aliases: [Publicity, Logo rights]
    question: May the provider use the customer's name or logo in its marketing?
    look_for:
      - name | logo + marketing | promotional | customer list | website + may | right to | grants
      - may identify | may list | may refer to + as a customer | as a client
    ignore: [neither party | not use | prior written consent]
    severity: low
    position:
      says: Our name is used only with our consent.
      clause: forbidden
      benefits: them
      wording: "{them} shall not use the name or logo of {us} in any marketing or publicity without the prior written consent of {us}."
    fallbacks:
      - says: They may name us in a list of customers, until we withdraw permission.
        must_say: withdraw | revoke | opt out
        wording: "{them} may use the name of {us} in its customer list, and {us} may withdraw that permission at any time."
    comment: We approve each use of our name, and are happy to consider requests.
    note: This costs us little and is worth something to them, so trade it. Ask the communications team first.

  - id: indemnity
    title: Indemnity
    aliases: [Indemnification]
    question: Must a party indemnify the other against third parties' claims?
    look_for: [shall indemnify | will indemnify | agrees to indemnify | hold harmless | defend and indemnify, shall defend | will defend + claim]
    severity: high
    position:
      says: There is an indemnity.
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
      says: The provider's cap is at least a year's fees.
      clause: optional
      benefits: them
      at_least: 12 months of fees
      wording: The total liability of {them} under or in connection with this Agreement shall not exceed the fees paid or payable in the 12 months before the claim arose.
    fallbacks:
      - says: The provider's cap is at least six months' fees, if it holds no sensitive data.
        at_least: 6 months of fees
        wording: The total liability of {them} under or in connection with this Agreement shall not exceed the fees paid or payable in the 6 months before the claim arose.
    comment: The cap needs to bear some relation to the loss that a failure of the service would cause us.
    note: Ask for a separate, higher cap for data breaches, and keep their indemnity outside the cap. Early in the term, "paid" without "payable" is almost nothing.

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
    severity: low
    position:
      says: Insurance is maintained.
      binds: them
      wording: "{them} shall maintain insurance with reputable insurers that is adequate to cover its liabilities under this Agreement, and shall give {us} evidence of it on request."
    fallbacks:
      - says: We do without the clause, for low-risk work by a supplier of ample means.
        clause: optional
    comment: We ask our suppliers to carry insurance that fits the work.
    note: An indemnity is only as good as the money behind it. For work on site or with our data, state the kinds and amounts of cover.

  - id: assignment
    title: Assignment
    aliases: [Anti-Assignment]
    question: Does assigning the contract need the other party's consent, or notice to it?
    look_for:
      - assign + agreement | contract | rights | obligations + consent | approval
      - not assign | not be assigned | not assignable | neither party may assign | neither party shall assign
    severity: medium
    position:
      says: Assignment needs consent.
      binds: them
      must_say: consent | approval | permission
      wording: "{them} shall not assign or transfer this Agreement, or any of its rights or obligations under it, without the prior written consent of {us}."
    fallbacks:
      - says: They may assign only to a successor to their business, and must tell us.
        must_say: [successor | merger | substantially all, notice | notify]
        wording: "{them} shall not assign this Agreement except to a successor to substantially all of its business, and shall give {us} prior written notice of any such assignment."
    comment: We chose you as our counterparty, and need a say before anyone takes your place.
    note: We can agree not to withhold consent unreasonably. If they want to assign to a buyer of their business, exclude our competitors and ask for a right to terminate.

  - id: force-majeure
    title: Force majeure
    question: Is a party excused by events beyond its control?
    look_for: [force majeure | act of god | beyond its reasonable control | beyond the reasonable control]
    severity: low
    position:
      says: Events beyond a party's control excuse it.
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
