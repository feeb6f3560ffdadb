# A starting point, written by a model and not legal advice. Its positions suit the controller.
# An item that is also in `commercial` or `saas` has the same question, look_for and ignore there,
# so that one shipped model serves both.
title: Data processing agreement
language: en
items:
  - id: instructions
    title: Processing on instructions
    aliases: [Purpose limitation, Documented instructions]
    question: Must the provider process the data only on the customer's instructions, or only to provide the service?
    look_for:
      - process | use + data | personal information + instructions + only | solely | except | in accordance with
      - data | personal information + only to provide | solely to provide | only as necessary to provide | for any purpose other than
    severity: high
    position:
      says: Our data is processed only for us.
      binds: them
      wording: "{them} shall process personal data only on the documented instructions of {us}, unless the law requires otherwise, in which case it shall first inform {us} where that is lawful."
    comment: As controller, we must limit processing to our documented instructions.
    note: Article 28(3)(a) of the GDPR requires this, so there is no fallback. We can agree that the contract and our use of the service are the instructions.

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

  - id: personnel-confidentiality
    title: Confidentiality of staff
    aliases: [Personnel]
    question: Must the people who handle the data be bound to keep it confidential?
    look_for:
      - personnel | employees | staff | persons authorised | persons authorized + data | personal information + confidentiality | confidence | secrecy
    severity: medium
    position:
      says: Those who handle our data are bound to confidence.
      binds: them
      wording: "{them} shall ensure that all personnel authorised to process the personal data are bound by a duty of confidentiality."
    comment: Everyone who handles the data needs to be under a duty of confidence.
    note: Article 28(3)(b) of the GDPR requires this. Check that it covers contractors as well as employees.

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

  - id: data-subject-requests
    title: Requests from individuals
    aliases: [Data subject rights, Data subject requests]
    question: Must the provider help the customer to answer people who exercise their rights over their data?
    look_for:
      - data subject | consumer | individual + request | rights + assist | assistance | forward | notify | cooperate | redirect
    ignore: [subject means | request means]
    severity: medium
    position:
      says: The provider helps us to answer such requests.
      binds: them
      wording: "{them} shall promptly forward to {us} any request from a data subject to exercise their rights, and shall assist {us} in responding within the time that the law allows."
    comment: We cannot answer individuals in time without your help.
    note: Article 28(3)(e) of the GDPR requires this. Self-service tools are acceptable, and so is a reasonable charge for unusual work.

  - id: impact-assessments
    title: Help with impact assessments
    aliases: [Data protection impact assessment]
    question: Must the provider help with impact assessments and with consulting a regulator?
    look_for:
      - impact assessment | DPIA | prior consultation | data protection assessment + assist | assistance | cooperate | provide | help
    severity: low
    position:
      says: The provider helps with our impact assessments.
      binds: them
      wording: "{them} shall provide {us} with reasonable assistance with any data protection impact assessment, and any prior consultation with a supervisory authority, that concerns the processing."
    comment: Only you have some of the information that an impact assessment needs.
    note: Article 28(3)(f) of the GDPR requires this. We can pay reasonable costs for help beyond their standard documents.

  - id: government-requests
    title: Demands from authorities
    aliases: [Government access requests, Law enforcement requests]
    question: Must the provider tell the customer of an authority's demand for the data, or resist it?
    look_for:
      - law enforcement | government | public authority | subpoena | court order + data | personal information + notify | inform | notice | redirect | challenge
    ignore: [without notice]
    severity: medium
    position:
      says: We are told of a demand for our data.
      binds: them
      wording: "{them} shall promptly notify {us} of any demand by a public authority for the personal data, unless the law forbids it, and shall challenge any demand that it reasonably considers unlawful and disclose no more than is required."
    fallbacks:
      - says: We do without the clause, if standard contractual clauses that cover it apply.
        clause: optional
    comment: We need the chance to respond before our data is handed to an authority.
    note: This matters most where the data goes abroad. Before using the fallback, check that the standard contractual clauses really apply.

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
