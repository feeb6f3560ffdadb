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
    severity: high
    position:
      says: The protected information is defined.
      wording: '"Confidential Information" means all non-public information, in any form, that one party or its representatives disclose to the other party in connection with this Agreement, together with all notes and analyses derived from it.'
    comment: We have defined the protected information, so that both sides know what the duties cover.
    note: Every other duty hangs on this definition. Check that it reaches information from our affiliates, and anything already disclosed.

  - id: scope
    title: Business information covered
    aliases: [None-inclusion of non-technical information, Non-technical information]
    question: Does confidential information cover business, financial and commercial information, or technical information only?
    look_for:
      - information + means | include | including + financial | commercial | marketing | customer | pricing | business plan | business information | technical
    severity: high
    position:
      says: Business information is protected as well as technical information.
      must_say: business | financial | commercial | marketing | customer | all information | any information
      wording: '"Confidential Information" means all non-public business, financial, commercial and technical information that one party discloses to the other party, including information about its customers, pricing and plans.'
    comment: We will be sharing commercial as well as technical information, and both need protection.
    note: If they insist on technical information only, tell the deal team to share no pricing, customer or financial data.

  - id: marking
    title: Marking requirement
    aliases: [Explicit identification, Marking]
    question: Must information be marked or identified as confidential in order to be protected?
    look_for:
      - marked | labeled | labelled | stamped | legend + confidential | proprietary
      - designated as | identified as | designated in writing | identified in writing + confidential | proprietary
    severity: medium
    position:
      says: Information is protected even where nobody marked it.
      clause: optional
      must_say: >-
        unmarked | not marked | not designated | not identified | not labeled | not labelled | or not so | or not it is
        | or not such | regardless | by its nature | circumstances | should know | ought to | reasonable person
        | should reasonably | reasonably should | reasonably be | reasonably understood | reasonably considered
        | reasonably expected | would reasonably | logically be | obvious | by implication | given the nature
      wording: Information is Confidential Information regardless of whether it is marked as confidential, if a reasonable person would understand it to be confidential from its nature or the circumstances of its disclosure.
    fallbacks:
      - says: Information must be marked, but an omission can be put right in writing afterwards.
        must_say: in writing | written + within + days
        wording: Information is Confidential Information if it is marked as confidential when disclosed, or if the disclosing party identifies it as confidential in writing within 30 days after disclosure.
    comment: In practice not everything gets labelled. A reasonable-person test protects both sides against an oversight.
    note: Accept a marking requirement only if the deal team will really mark everything and confirm meetings in writing.

  - id: oral-information
    title: Oral disclosures
    aliases: [Inclusion of verbally conveyed information]
    question: Is information that is disclosed orally or visually protected?
    look_for:
      - oral | orally | verbal | verbally + information | disclosed | disclosure
    ignore: [oral questions, supersedes]
    severity: medium
    position:
      says: Oral disclosures are protected.
      wording: Confidential Information includes information that is disclosed orally or visually, whether or not it is later confirmed in writing.
    comment: Much will be said in meetings and demonstrations, and it should be protected like a document.
    note: If they want oral disclosures confirmed in writing, ask for 30 days and for protection in the meantime.

  - id: limited-use
    title: Use limited to the purpose
    aliases: [Limited use, Permitted use, Use of confidential information]
    question: May the recipient use confidential information only for the stated purpose?
    look_for:
      - use + solely | only for | only in | exclusively | sole purpose + information | material | purpose
      - not use | not to use | not be used | not make use | no use + purpose | except | other than | benefit
      - use + any purpose other than | any other purpose | any purpose except
    severity: high
    position:
      says: Use is limited to the stated purpose.
      wording: Each party shall use the other party's Confidential Information solely for the purpose for which it was disclosed under this Agreement, and for no other purpose.
    comment: A duty not to disclose does not by itself prevent use, so we have limited use to the purpose.
    note: Do not concede this. Check too that the purpose is narrow enough to rule out competing with us.

  - id: standard-of-care
    title: Standard of care
    question: What care must the recipient take to protect confidential information?
    look_for:
      - degree of care | standard of care | reasonable care | same care | reasonable precautions
      - reasonable measures | reasonable steps + protect | safeguard | prevent
    severity: medium
    position:
      says: The recipient takes at least reasonable care.
      must_say: reasonable | highest | strict | strictest | utmost
      wording: Each party shall protect the other party's Confidential Information with the same degree of care that it uses for its own, and with at least reasonable care.
    comment: We have added reasonable care as a floor, since neither side knows the other's internal standards.
    note: '"The same care as its own" is worth nothing from a careless recipient. Keep the floor.'

  - id: employees
    title: Disclosure to employees
    aliases: [Sharing with employees]
    question: May the recipient share confidential information with its employees?
    look_for:
      - employees | personnel | staff | representatives + need to know | need access | need such | require access
      - disclose | disclosure | access + employees | personnel | staff + only | except | other than | may | limit | restrict
    severity: medium
    position:
      says: Only employees who need the information get it.
      must_say: need | necessary | who require | require access | required to | required for | require such | involved in
      wording: Each party may disclose the other party's Confidential Information only to those of its employees who need to know it for the purpose of this Agreement and who are bound to keep it confidential. Each party is responsible for their compliance.
    fallbacks:
      - says: Any employee may have it who is bound to keep it confidential.
        must_say: bound | subject to + confidentiality | confidence
        wording: Each party may disclose the other party's Confidential Information only to those of its employees who are bound by written obligations of confidentiality at least as strict as this Agreement.
    comment: Access should be limited to the people who need the information.
    note: With a competitor, ask for named individuals or a clean team.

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
    severity: medium
    position:
      says: Public information is excluded.
      wording: Confidential Information does not include information that is or becomes publicly available other than through a breach of this Agreement.
    comment: This is the customary exception for what is already public.
    note: Keep the words about breach, or a recipient could free itself by leaking.

  - id: independent-development
    title: Independent development
    aliases: [Permissible development of similar information]
    question: Is the recipient free to develop similar information independently?
    look_for:
      - independently + develop
      - developed + without use of | without reference to | without access to | without reliance
    severity: medium
    position:
      says: What the recipient develops independently is excluded.
      wording: Confidential Information does not include information that the receiving party independently develops without use of or reference to the disclosing party's Confidential Information.
    comment: Each side needs to be free to carry on its own work.
    note: This matters most where we work in the same field. We can agree to prove independence by written records.

  - id: third-party-source
    title: Information from another source
    aliases: [Permissible acquirement of similar information]
    question: Is the recipient free to obtain similar information from a third party?
    look_for:
      - from a third party | from third parties | from a source | from another source | by a third party + received | obtained | acquired | available | lawfully | rightfully
      - source other than
    severity: low
    position:
      says: What the recipient lawfully gets from others is excluded.
      wording: Confidential Information does not include information that the receiving party lawfully obtains from a third party who is free to disclose it.
    comment: This is the customary exception for what is lawfully learned elsewhere.
    note: Rarely contested. Avoid a duty to investigate the source.

  - id: compelled-disclosure
    title: Compelled disclosure
    aliases: [Notice on compelled disclosure, Required disclosure, Disclosure required by law]
    question: Must the recipient give notice if the law, a court or a regulator requires it to disclose?
    look_for:
      - required | compelled | requested | obliged + law | court | subpoena | judicial | governmental | regulation | legally + notice | notify | inform the | advise
      - protective order
    severity: medium
    position:
      says: The discloser is told of a compelled disclosure.
      must_say: notice | notify | notification | inform the | advise
      wording: If a party is required by law, a court or a regulator to disclose the other party's Confidential Information, it shall give the other party prompt written notice where that is lawful, and shall disclose only what is required.
    comment: Notice gives the owner of the information a chance to seek protection before it is disclosed.
    note: A regulated party may fairly ask to give no notice of a routine examination that is not aimed at us.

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
    severity: medium
    position:
      says: Reverse engineering is forbidden.
      wording: Neither party shall reverse engineer, decompile or disassemble any software, sample or prototype that it receives from the other party, except so far as the law does not allow that to be prohibited.
    fallbacks:
      - says: We do without the clause, if we share no software, samples or prototypes.
        clause: optional
    comment: Samples and software are shared for evaluation, and should not be taken apart.
    note: Essential if we hand over code, samples or prototypes. Ask the deal team before using the fallback.

  - id: no-licence
    title: No licence
    aliases: [No licensing, No license, Ownership]
    question: Does the agreement say that the recipient gets no licence or other right in confidential information?
    look_for:
      - no | not | nothing | neither + grant | confer | convey | implied + license | licence | rights in | title
      - remain + property + information | material | disclosing
    severity: low
    position:
      says: The discloser keeps all rights.
      wording: Confidential Information remains the property of the party that discloses it. Nothing in this Agreement grants any licence or other right in it, except the right to use it for the purpose of this Agreement.
    comment: This confirms that sharing information transfers no rights in it.
    note: Look out for a licence to feedback or improvements elsewhere in the draft.

  - id: return-or-destroy
    title: Return or destruction
    aliases: [Return of materials]
    question: Must the recipient return or destroy confidential information when the agreement ends or on request?
    look_for:
      - return | destroy | erase + termination | expiration | expiry | request | demand | completion
    severity: medium
    position:
      says: Information is returned or destroyed.
      wording: On termination of this Agreement, or earlier on written request, each party shall promptly return or destroy the other party's Confidential Information and, if asked, confirm in writing that it has done so.
    comment: Each side should be able to recall its information when the discussions end.
    note: We can let the recipient choose between return and destruction, and keep routine backups.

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
    severity: low
    position:
      says: Copies are kept only for legal, archival or backup reasons.
      clause: optional
      must_say: law | legal | regulation | regulatory | compliance | archive | archival | backup | back up
      wording: Each party may retain copies of Confidential Information only so far as the law requires, or in routine backups, and this Agreement continues to apply to them for as long as they are kept.
    fallbacks:
      - says: One copy may be kept, and stays confidential.
        must_say: one copy | single copy + subject to | remain confidential
        wording: Each party may retain one copy of the Confidential Information for its records, which remains subject to this Agreement for as long as it is kept.
    comment: We accept copies that are kept for legal or backup reasons, provided that they stay confidential.
    note: The duty must last as long as the copies do, even after the term.

  - id: existence
    title: Confidentiality of the agreement
    aliases: [Confidentiality of Agreement, Publicity]
    question: Must the existence of the agreement or of the negotiations be kept confidential?
    look_for:
      - existence | the fact that + agreement | discussions | negotiations | relationship + disclose | confidential | announce
      - public announcement | press release + agreement | discussions | transaction
    severity: low
    position:
      says: The talks themselves are confidential.
      wording: Neither party shall disclose the existence or terms of this Agreement, or the fact that discussions are taking place, without the other party's prior written consent.
    fallbacks:
      - says: We do without the clause, if the talks are routine.
        clause: optional
    comment: We would like the discussions themselves to stay private until both sides agree otherwise.
    note: Treat this as essential in an acquisition or a financing, or where either side is listed.

  - id: term
    title: Term
    aliases: [Duration]
    question: For how long do the agreement and the duty of confidence last?
    look_for:
      - agreement | obligations + term of | in effect | in force | expire | terminate | continue + years | months
      - obligations | confidentiality + perpetual | in perpetuity | indefinitely
    severity: medium
    position:
      says: The duty lasts five years at most.
      at_most: 5 years
      binds: us
      wording: This Agreement and the obligations of confidentiality in it continue for five years from the date of this Agreement.
    fallbacks:
      - says: The duty lasts seven years at most.
        at_most: 7 years
        wording: This Agreement and the obligations of confidentiality in it continue for seven years from the date of this Agreement.
      - says: The duty lasts ten years at most, for technical information that keeps its value.
        at_most: 10 years
        wording: This Agreement and the obligations of confidentiality in it continue for ten years from the date of this Agreement.
    comment: A fixed period is easier for both sides to administer, and most business information is stale well before it ends.
    note: "If we disclose trade secrets, add that they stay protected for as long as they are secret, since a fixed end can cost them that status."

  - id: survival
    title: Survival
    aliases: [Survival of obligations]
    question: Do any obligations survive the termination or expiry of the agreement?
    look_for:
      - survive
      - notwithstanding | after | following + termination | expiration | expiry + continue | remain + obligations | bound | confidential
    severity: medium
    position:
      says: The duty of confidence outlasts the agreement.
      wording: Each party's obligations as to Confidential Information disclosed before the termination or expiry of this Agreement survive that termination or expiry.
    comment: What has already been disclosed should stay protected if the agreement ends early.
    note: Read this with the term. If they may terminate at will and nothing survives, we have no protection. State an end date if the term gives none.

  - id: non-solicitation
    title: Non-solicitation
    aliases: [No solicitation]
    question: Is a party forbidden to solicit or hire the other's employees, customers or representatives?
    look_for:
      - solicit | entice | induce | hire | recruit + employee | employment | officer | personnel | customer + not | neither | no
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

  - id: residuals
    title: Residuals
    question: May the recipient freely use what its people remember?
    look_for: [residuals + memory | free to use, unaided memory]
    severity: high
    position:
      says: The other party has no right to use residuals.
      clause: forbidden
      benefits: them
      wording: Neither party may use the other party's Confidential Information outside the purpose of this Agreement, even where it is retained only in the memory of its personnel.
    fallbacks:
      - says: Residuals cover general skills only, and no trade secret, patent or copyright.
        wording: Each party may use residuals, meaning general skills and know-how retained in the unaided memory of its personnel without deliberate memorisation. This gives no right to any trade secret, patent or copyright of the other party.
    comment: A right to use whatever is remembered would undo the limit on use, so we cannot accept it.
    note: In effect this is a free licence to our know-how. Escalate before using the fallback, and then disclose nothing that we could not bear to lose.

  - id: injunction
    title: Injunctive relief
    aliases: [Remedies, Equitable relief]
    question: May the discloser seek an injunction against a breach?
    look_for: [injunction | injunctive | equitable relief | specific performance]
    severity: low
    position:
      says: An injunction is available.
      wording: Each party acknowledges that damages may not be an adequate remedy for a breach of this Agreement, and that the other party may seek an injunction or other equitable relief in addition to any other remedy.
    fallbacks:
      - says: We do without the clause, if nothing in the agreement excludes an injunction.
        clause: optional
    comment: Damages rarely repair a leak, so either side should be able to ask a court to stop one.
    note: A court decides this for itself, so "may seek" is enough. Do not hold out for a waiver of security.

  - id: governing-law
    title: Governing law
    aliases: [Applicable law, Choice of law]
    question: Which law governs the agreement?
    look_for:
      - governed by | construed in accordance | construed under | interpreted in accordance + law
    severity: medium
    position:
      says: A governing law is named.
      wording: This Agreement, and any dispute or claim arising out of it, is governed by the law of the jurisdiction in which {us} has its principal place of business.
    comment: We have named a governing law, so that neither side has to argue about it later.
    note: Replace the formula with the name of our home law. Any law that is named meets the position, so read which it is, and take local advice on an unfamiliar one.
