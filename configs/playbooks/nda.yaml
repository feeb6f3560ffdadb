# A starting point, written by a model and not legal advice. Its positions suit a mutual agreement.
title: Non-disclosure agreement
language: en
items:
  - id: definition
    title: Definition of confidential information
    aliases: [Definition]
    question: How does the agreement define confidential information?
    look_for:
      - confidential information | proprietary information | evaluation material + means | shall mean | shall include | is defined
    position: {says: The protected information is defined.}

  - id: scope
    title: Business information covered
    aliases: [None-inclusion of non-technical information, Non-technical information]
    question: Does confidential information cover business, financial and commercial information, or technical information only?
    look_for:
      - information + means | include | including + financial | commercial | marketing | customer | pricing | business plan | business information | technical
    position:
      says: Business information is protected as well as technical information.
      must_say: business | financial | commercial | marketing | customer | all information | any information

  - id: marking
    title: Marking requirement
    aliases: [Explicit identification, Marking]
    question: Must information be marked or identified as confidential in order to be protected?
    look_for:
      - marked | labeled | labelled | stamped | legend + confidential | proprietary
      - designated as | identified as | designated in writing | identified in writing + confidential | proprietary
    position:
      says: Information is protected even where nobody marked it.
      clause: optional
      must_say: >-
        unmarked | not marked | not designated | not identified | not labeled | not labelled | or not so | or not it is
        | or not such | regardless | by its nature | circumstances | should know | ought to | reasonable person
        | should reasonably | reasonably should | reasonably be | reasonably understood | reasonably considered
        | reasonably expected | would reasonably | logically be | obvious | by implication | given the nature

  - id: oral-information
    title: Oral disclosures
    aliases: [Inclusion of verbally conveyed information]
    question: Is information that is disclosed orally or visually protected?
    look_for:
      - oral | orally | verbal | verbally + information | disclosed | disclosure
    ignore: [oral questions, supersedes]
    position: {says: Oral disclosures are protected.}

  - id: limited-use
    title: Use limited to the purpose
    aliases: [Limited use, Permitted use, Use of confidential information]
    question: May the recipient use confidential information only for the stated purpose?
    look_for:
      - use + solely | only for | only in | exclusively | sole purpose + information | material | purpose
      - not use | not to use | not be used | not make use | no use + purpose | except | other than | benefit
      - use + any purpose other than | any other purpose | any purpose except
    position: {says: Use is limited to the stated purpose.}

  - id: standard-of-care
    title: Standard of care
    question: What care must the recipient take to protect confidential information?
    look_for:
      - degree of care | standard of care | reasonable care | same care | reasonable precautions
      - reasonable measures | reasonable steps + protect | safeguard | prevent
    position: {says: The recipient takes at least reasonable care., must_say: reasonable | highest | strict | strictest | utmost}

  - id: employees
    title: Disclosure to employees
    aliases: [Sharing with employees]
    question: May the recipient share confidential information with its employees?
    look_for:
      - employees | personnel | staff | representatives + need to know | need access | need such | require access
      - disclose | disclosure | access + employees | personnel | staff + only | except | other than | may | limit | restrict
    position:
      says: Only employees who need the information get it.
      must_say: need | necessary | who require | require access | required to | required for | require such | involved in

  - id: advisers
    title: Disclosure to advisers and other third parties
    aliases: [Sharing with third-parties]
    question: May the recipient share confidential information with advisers, consultants, agents or affiliates?
    look_for:
      - advisors | advisers | consultants | agents | contractors | attorneys | accountants | affiliates + need to know | may disclose | may be disclosed
      - disclose + advisors | advisers | consultants | agents | contractors | affiliates + only | except | other than
      - representatives + means | shall include + advisors | advisers | consultants | agents

  - id: public-information
    title: Exception for public information
    question: Is information that is or becomes public excluded?
    look_for:
      - public domain | publicly available | publicly known | available to the public | known to the public | public knowledge
    position: {says: Public information is excluded.}

  - id: independent-development
    title: Independent development
    aliases: [Permissible development of similar information]
    question: Is the recipient free to develop similar information independently?
    look_for:
      - independently + develop
      - developed + without use of | without reference to | without access to | without reliance
    position: {says: What the recipient develops independently is excluded.}

  - id: third-party-source
    title: Information from another source
    aliases: [Permissible acquirement of similar information]
    question: Is the recipient free to obtain similar information from a third party?
    look_for:
      - from a third party | from third parties | from a source | from another source | by a third party + received | obtained | acquired | available | lawfully | rightfully
      - source other than
    position: {says: What the recipient lawfully gets from others is excluded.}

  - id: compelled-disclosure
    title: Compelled disclosure
    aliases: [Notice on compelled disclosure, Required disclosure, Disclosure required by law]
    question: Must the recipient give notice if the law, a court or a regulator requires it to disclose?
    look_for:
      - required | compelled | requested | obliged + law | court | subpoena | judicial | governmental | regulation | legally + notice | notify | inform the | advise
      - protective order
    position: {says: The discloser is told of a compelled disclosure., must_say: notice | notify | notification | inform the | advise}

  - id: copies
    title: Copies
    aliases: [Permissible copy]
    question: May the recipient copy or reproduce confidential information?
    look_for:
      - not copy | not to copy | not be copied | not reproduce | not be reproduced | make copies | make any copies | may copy | no copies
      - copy | reproduce + except | only | without + necessary | consent | permission
    ignore: [return + destroy]

  - id: reverse-engineering
    title: No reverse engineering
    question: Is the recipient forbidden to reverse engineer, decompile or disassemble what it receives?
    look_for: [reverse engineer | decompile | disassemble]
    position: {says: Reverse engineering is forbidden.}

  - id: no-licence
    title: No licence
    aliases: [No licensing, No license, Ownership]
    question: Does the agreement say that the recipient gets no licence or other right in confidential information?
    look_for:
      - no | not | nothing | neither + grant | confer | convey | implied + license | licence | rights in | title
      - remain + property + information | material | disclosing
    position: {says: The discloser keeps all rights.}

  - id: return-or-destroy
    title: Return or destruction
    aliases: [Return of materials]
    question: Must the recipient return or destroy confidential information when the agreement ends or on request?
    look_for:
      - return | destroy | erase + termination | expiration | expiry | request | demand | completion
    position: {says: Information is returned or destroyed.}

  - id: return-on-termination
    title: Return when the agreement ends
    aliases: [Return of confidential information]
    question: Does the end of the agreement itself oblige the recipient to return or destroy confidential information?
    look_for:
      - return | destroy | erase + termination | expiration | expiry | completion

  - id: retention
    title: Retained copies
    aliases: [Permissible post-agreement possession]
    question: May the recipient keep some confidential information after returning or destroying the rest?
    look_for:
      - retain | keep + one copy | archival | archive | backup | back up | compliance | legal files
      - may retain | entitled to retain | may keep
      - not be required | not required | not apply + destroy | delete | erase | return
    position:
      says: Copies are kept only for legal, archival or backup reasons.
      clause: optional
      must_say: law | legal | regulation | regulatory | compliance | archive | archival | backup | back up

  - id: existence
    title: Confidentiality of the agreement
    aliases: [Confidentiality of Agreement, Publicity]
    question: Must the existence of the agreement or of the negotiations be kept confidential?
    look_for:
      - existence | the fact that + agreement | discussions | negotiations | relationship + disclose | confidential | announce
      - public announcement | press release + agreement | discussions | transaction
    position: {says: The talks themselves are confidential.}

  - id: term
    title: Term
    aliases: [Duration]
    question: For how long do the agreement and the duty of confidence last?
    look_for:
      - agreement | obligations + term of | in effect | in force | expire | terminate | continue + years | months
      - obligations | confidentiality + perpetual | in perpetuity | indefinitely
    position: {says: The duty lasts five years at most., at_most: 5 years, binds: us}

  - id: survival
    title: Survival
    aliases: [Survival of obligations]
    question: Do any obligations survive the termination or expiry of the agreement?
    look_for:
      - survive
      - notwithstanding | after | following + termination | expiration | expiry + continue | remain + obligations | bound | confidential
    position: {says: The duty of confidence outlasts the agreement.}

  - id: non-solicitation
    title: Non-solicitation
    aliases: [No solicitation]
    question: Is a party forbidden to solicit or hire the other's employees, customers or representatives?
    look_for:
      - solicit | entice | induce | hire | recruit + employee | employment | officer | personnel | customer + not | neither | no
    position: {says: Any such restriction lasts a year at most., clause: optional, at_most: 1 year, binds: us}

  - id: residuals
    title: Residuals
    question: May the recipient freely use what its people remember?
    look_for: [residuals + memory | free to use, unaided memory]
    position: {says: The other party has no right to use residuals., clause: forbidden, benefits: them}

  - id: injunction
    title: Injunctive relief
    aliases: [Remedies, Equitable relief]
    question: May the discloser seek an injunction against a breach?
    look_for: [injunction | injunctive | equitable relief | specific performance]
    position: {says: An injunction is available.}

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the agreement?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    position: {says: A governing law is named.}
