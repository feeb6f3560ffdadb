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
    position: {says: Our data is processed only for us., binds: them}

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

  - id: personnel-confidentiality
    title: Confidentiality of staff
    aliases: [Personnel]
    question: Must the people who handle the data be bound to keep it confidential?
    look_for:
      - personnel | employees | staff | persons authorised | persons authorized + data | personal information + confidentiality | confidence | secrecy
    position: {says: Those who handle our data are bound to confidence., binds: them}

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

  - id: data-subject-requests
    title: Requests from individuals
    aliases: [Data subject rights, Data subject requests]
    question: Must the provider help the customer to answer people who exercise their rights over their data?
    look_for:
      - data subject | consumer | individual + request | rights + assist | assistance | forward | notify | cooperate | redirect
    ignore: [subject means | request means]
    position: {says: The provider helps us to answer such requests., binds: them}

  - id: impact-assessments
    title: Help with impact assessments
    aliases: [Data protection impact assessment]
    question: Must the provider help with impact assessments and with consulting a regulator?
    look_for:
      - impact assessment | DPIA | prior consultation | data protection assessment + assist | assistance | cooperate | provide | help
    position: {says: The provider helps with our impact assessments., binds: them}

  - id: government-requests
    title: Demands from authorities
    aliases: [Government access requests, Law enforcement requests]
    question: Must the provider tell the customer of an authority's demand for the data, or resist it?
    look_for:
      - law enforcement | government | public authority | subpoena | court order + data | personal information + notify | inform | notice | redirect | challenge
    ignore: [without notice]
    position: {says: We are told of a demand for our data., binds: them}

  - id: data-audit
    title: Audit of the provider
    aliases: [Audits, Audit rights]
    question: May the customer audit how the provider handles the data, or see its audit reports?
    look_for:
      - audit | inspection + demonstrate compliance | verify compliance | contribute to | data protection | processing | security
      - SOC 2 | audit report | penetration test + provide | make available | request
    ignore: [no right to audit | not audit, use of the service]
    position: {says: We can audit the provider or see its audit reports., benefits: us}

  - id: return-and-deletion
    title: Return and deletion of data
    aliases: [Deletion of data, Data export]
    question: Must the provider return or delete the data when the contract ends?
    look_for:
      - delete | return | erase | destroy | export | retrieve + data | customer content | personal information + termination | expiration | expiry | end of
    ignore: [no obligation]
    position: {says: Our data is returned or deleted at the end., benefits: us}

  - id: changes-to-terms
    title: One-sided changes of terms
    aliases: [Changes to these terms, Modifications]
    question: May the provider change the terms without the customer's agreement?
    look_for:
      - may modify | may update | may amend | may change | may revise | right to modify | right to change | right to amend + these terms | this agreement | this addendum | policy
      - continued use + accept | acceptance + changes | modified | updated | revised
    ignore: [signed by both | signed by each | signed by the parties | mutual agreement]
    position: {says: The terms change only if we agree., clause: forbidden, benefits: them}

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the contract?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    position: {says: A governing law is named.}
