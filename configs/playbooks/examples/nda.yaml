# Example sentences that the shipped model of `nda` is trained on. A model wrote them all, and none
# comes from a real contract. `clauses` are the item; `near_misses` share its words or subject and are not it.
# `other` is ordinary wording that is none of the items.
items:
  definition:
    clauses:
      - "\"Confidential Information\" means all non-public information that one party discloses to the other in connection with the Purpose."
      - In this agreement, confidential information is anything we tell or show you that is not public.
      - For the purposes of this Deed, Confidential Information shall mean all information of whatever nature relating to the Company which is made available to the Recipient.
      - The term "Evaluation Material" refers to all data, reports and records about the Company furnished to you or your Representatives.
      - The trade secrets referred to in this Agreement include technical schemes, designs, customer lists and financial data of Party A.
      - "\"Proprietary Information\" includes any know-how, software, plans or figures that Discloser provides to Recipient."
      - Each party may disclose technical and business information that it regards as secret (the "Information").
      - This Agreement covers all information, in any form, that the Discloser shares with the Recipient for the Project.
      - "The following is deemed confidential: drawings, samples, formulae, pricing and the contents of any discussion between the parties."
      - As used herein, "Protected Information" is information that is marked as confidential or that a reasonable person would understand to be so.
      - Confidential Information consists of the Disclosing Party's research, products, inventions, processes and marketing plans.
      - By "secret information" we mean the details of our product, our code and our customers.
      - All materials that the Client hands over to the Consultant, and all notes derived from them, constitute Confidential Information.
      - Information is confidential under this Agreement if it concerns the Discloser's business and is not generally known.
      - "\"Restricted Material\" shall be construed as comprising every document placed in the data room."
      - "What counts as Confidential Information: anything about the other side's business that you learn through our talks."
      - Confidential Information shall include, without limitation, specifications, source code, forecasts and personnel records.
      - The expression "Confidential Data" denotes any and all knowledge imparted by the Owner to the Receiver, whether before or after the date hereof.
      - Any information obtained by the Visitor while on the Company's premises is "Company Confidential Information".
      - "The information to be protected is described as follows: the design and test results of the Discloser's battery cell."
      - "\"Confidential Information\" has a broad meaning and extends to analyses and compilations prepared by the Recipient."
      - Covered information comprises everything disclosed by or on behalf of a party that is by its nature confidential.
      - Confidential Information is defined as data of commercial value that the Employer has taken steps to keep secret.
      - The Parties agree to regard as Confidential Information all particulars exchanged in the course of the tender.
      - Whatever either of us shares with the other about the Deal, in writing or otherwise, is called "Deal Information" in this letter.
    near_misses:
      - "\"Representatives\" means a party's directors, officers, employees and advisers."
      - "\"Purpose\" means the evaluation of a possible business relationship."
      - The Recipient shall keep the Confidential Information secret.
      - Confidential Information is provided as is.
      - All Confidential Information remains the property of the Discloser.
      - The parties wish to protect certain confidential information.
      - "\"Affiliate\" means any entity under common control with a party."
      - Recipient shall not obtain Confidential Information by improper means.
      - Nothing obliges either party to disclose any information.
      - Capitalised terms are defined where they first appear.
      - On request the Recipient shall return all Confidential Information, including copies.
      - Recipient shall report any loss of Confidential Information.

  scope:
    clauses:
      - It covers things like our prices, plans, customers and finances, as well as our technology.
      - Confidential Information extends to commercial, financial and operational matters.
      - Business information includes sales channels, bidding documents, purchasing data and customer lists.
      - Everything about how the Company is run, from budgets to staffing, is confidential.
      - The protected material comprises both technical data and marketing strategy.
      - Information about suppliers, margins and forecasts is included.
      - Confidential Information means any information at all about the Discloser's affairs.
      - Only technical information, namely drawings, source code and test data, is covered.
      - The secrets include recipes, cost sheets and expansion plans.
      - Fundraising plans, cap tables and revenue figures count as Confidential Information.
      - Confidential Information includes business plans, prices, customer lists and technical data.
      - All financial, commercial and technical information that one party gives the other is confidential.
      - "\"Confidential Information\" means any non-public information about the Discloser's business."
    near_misses:
      - The parties wish to explore a business relationship.
      - Each party bears its own financial costs.
      - Neither party is obliged to enter into any commercial transaction.
      - Notices must be given on a business day.
      - The Recipient may consult its financial advisers.
      - Technical support is not provided.

  marking:
    clauses:
      - Only documents stamped "Confidential" are protected.
      - Information is covered whether or not it carries a label.
      - If you want something kept secret, say so in writing when you share it.
      - Party A shall indicate the secrecy level on the materials that it provides.
      - No legend is needed if a reasonable person would see that the information is confidential.
      - To qualify, a disclosure must bear a conspicuous proprietary notice.
      - A failure to mark does not take information outside this Agreement.
      - Spoken information is protected only if it is called confidential at the time and summarised in writing within 20 days.
      - Files must be flagged as restricted in order to be treated as Confidential Information.
      - Unlabelled material is not subject to this Agreement.
      - Information is confidential only if it is marked "Confidential".
      - Confidential Information means information that the Discloser labels as confidential when disclosing it.
      - Information is protected whether or not it is marked.
      - Written material must bear a confidentiality legend to be covered.
    near_misses:
      - The Recipient shall not remove any trade marks from the samples.
      - Notices shall be marked for the attention of the Company Secretary.
      - Each party shall designate a contact person.
      - Confidential Information includes marketing plans.
      - The parties are identified on the cover page.
      - Amendments must be in writing.

  oral-information:
    clauses:
      - It doesn't matter whether we write it down, say it or show it.
      - Things said in meetings or on calls are confidential too.
      - Information may be conveyed by word of mouth, by demonstration or in any other way.
      - Confidential information includes that provided in spoken, written or electronic form.
      - What the Visitor sees or hears on site is covered.
      - Disclosures made in conversation are protected if confirmed by email within ten days.
      - The form of disclosure, tangible or intangible, verbal or visual, is irrelevant.
      - This Agreement applies to presentations and discussions as well as documents.
      - Anything you are told about the project is Confidential Information.
      - Information communicated orally shall be treated in the same way as written information.
      - Confidential Information may be disclosed in writing, orally or by inspection.
      - Information given verbally is protected too.
      - Oral disclosures are covered if they are confirmed in writing within 30 days.
    near_misses:
      - This Agreement supersedes all earlier oral or written agreements.
      - No oral amendment is effective.
      - The Recipient may be required by oral questions or interrogatories to disclose information.
      - Notice may not be given by telephone.
      - The parties will meet monthly to discuss the project.
      - No verbal promise has been relied on.

  limited-use:
    clauses:
      - Use it only to decide whether to work with us.
      - You may not use what we share for your own benefit or anyone else's.
      - Party B shall not use the confidential information for any matter outside the Project.
      - The Recipient shall not exploit the Information in any way except for the Permitted Purpose.
      - The materials are provided strictly for evaluation and must be put to no other use.
      - Recipient will apply the Data exclusively to the performance of the Services.
      - Any use beyond assessing the Transaction is prohibited.
      - We will each use the other's information just for this deal.
      - The Bidder may rely on the documents for preparing its tender and for nothing else.
      - Employee shall not turn Company secrets to personal advantage.
      - The Recipient shall use the Confidential Information only for the Purpose.
      - Recipient will not use the information for any other purpose.
      - You may use what we tell you solely to evaluate the proposed deal.
      - The Receiving Party shall not exploit the Information for its own benefit.
    near_misses:
      - The Recipient may use the information for any purpose.
      - Headings are used for convenience only.
      - The Discloser is not liable for the Recipient's use of the information.
      - The Recipient shall use reasonable care.
      - The purpose of this Agreement is to protect confidential information.
      - Neither party may use the other's logo.

  standard-of-care:
    clauses:
      - Recipient shall protect the Confidential Information with the same degree of care that it uses for its own, and no less than reasonable care.
      - Look after our information as carefully as you look after your own.
      - The Recipient shall apply to the Confidential Information security measures no less stringent than those it applies to its own confidential information.
      - The Receiving Party shall take all reasonable precautions to prevent unauthorised disclosure.
      - Party B shall adopt confidentiality measures no lower than those for its own trade secrets.
      - Each party will use its best efforts to safeguard the other's Proprietary Information.
      - You must take sensible steps to keep the information safe from theft, loss and prying eyes.
      - The Consultant shall exercise the highest degree of care in handling the Materials.
      - Recipient will guard the Information as a prudent business person would guard like information.
      - The Receiver shall treat the Data with the diligence that it applies in its own affairs.
      - Commercially reasonable measures shall be used by the Recipient to maintain the secrecy of what is disclosed.
      - The Bidder shall keep the documents in a secure place and establish adequate safeguards against unauthorised access.
      - Recipient satisfies its duty if it uses the procedures with which it protects its own most sensitive information.
      - The Receiving Party must do everything reasonably necessary to preserve the confidentiality of the Information.
      - The standard of care required is that of a reasonable person in the same industry.
      - Each Party shall use all reasonable endeavours to ensure that the Confidential Information is not leaked.
      - Employee shall take utmost care to avoid inadvertent disclosure of Company secrets.
      - The Recipient shall manage the Confidential Information with the due care of a good manager.
      - Protection given to the Evaluation Material shall be at least equal to that which you give your own non-public information.
      - Vendor shall maintain industry-standard physical and electronic protections for the Confidential Information.
      - We will each be at least reasonably careful with what the other has shared.
      - The Recipient agrees to employ every appropriate means to shield the Information from third parties.
      - In no event shall the Receiving Party use less than a reasonable standard of care.
      - Recipient shall afford the Discloser's information the same protection as its own of similar importance.
      - The Investor will handle the Company's materials with proper and customary caution.
    near_misses:
      - The Discloser has taken no care to verify the accuracy of the information.
      - Recipient is not required to take any particular security measures.
      - The Recipient shall give reasonable notice of any court order.
      - The prevailing party may recover reasonable attorneys' fees.
      - Notices shall be sent care of the General Counsel.
      - The Company provides health care services.
      - Recipient shall use the Confidential Information only for the Purpose.
      - The parties agree that the restrictions in this Agreement are reasonable.
      - Each party has read this Agreement carefully.
      - Consent shall not be unreasonably withheld.
      - The Recipient shall return the documents within a reasonable time.
      - This Agreement may be signed in counterparts, each having the same effect.

  employees:
    clauses:
      - You can tell people on your team who need to know, as long as they keep it secret too.
      - Party B shall limit knowledge of the information to staff who are necessary for the Project.
      - The Recipient may pass the Information to its officers and workers.
      - Access is to be confined to those of your people who are directly involved in the evaluation.
      - Sharing inside your company is allowed on a need-to-know basis.
      - Only the named individuals in Schedule 1, all employed by the Recipient, may see the Data.
      - The Recipient may circulate the materials among its directors and personnel as required for the Purpose.
      - Colleagues may be told if their jobs require it.
      - Internal distribution shall go no further than the deal team.
      - Disclosure is permitted to any member of the Recipient's workforce who has signed a similar undertaking.
      - The Recipient may disclose Confidential Information to employees who need to know it.
      - Access shall be limited to staff who require it for the Purpose.
      - Recipient may share the information with any of its employees.
    near_misses:
      - Neither party shall solicit the other's employees.
      - Confidential Information includes employee records.
      - Nothing here makes either party the employee of the other.
      - The Company's employees make no representation about the information.
      - You shall not contact the Company's staff without consent.
      - Each party pays its own personnel.

  public-information:
    clauses:
      - Confidential Information does not include information that is or becomes publicly available through no fault of the Recipient.
      - You don't have to keep something secret if everyone already knows it.
      - The obligations in clause 2 shall not apply to information which is in the public domain otherwise than by breach of this Agreement.
      - Information that has been made known to the public before disclosure is not confidential information.
      - "(a) is or becomes generally known to the public other than as a result of a disclosure by you or your Representatives;"
      - The Recipient has no duty with respect to anything that has been published.
      - Excluded from this Agreement is any matter of common knowledge in the trade.
      - These restrictions cease to apply once the Discloser releases the information to the world.
      - Nothing here covers information that anyone can find in open sources.
      - Information is not protected if it was public when it was received or later became so without a breach.
      - "(i) was already part of the public domain at the time of disclosure;"
      - The duty of confidence ends for any item that enters general circulation without the Receiving Party's involvement.
      - Material that appears in a printed publication or an issued patent falls outside the definition.
      - The Receiving Party is not liable for disclosing information that it can show was freely accessible to the public.
      - Public information is exempt.
      - The term does not extend to facts that are readily ascertainable from public records.
      - Party B's obligation is released where the information has been disclosed to society by Party A.
      - This promise doesn't cover what is already out in the open, unless you put it there.
      - Proprietary Information shall not be deemed to include data that is now, or hereafter becomes, generally available.
      - There is an exception for information that has lawfully become public knowledge.
      - "(b) subsequently comes into the public domain by publication or otherwise, except through the Recipient's wrongful act;"
      - No obligation attaches to information widely known in the industry.
      - The foregoing does not restrict use of information which the general public can obtain legitimately.
      - Information loses its confidential status when it is publicly disclosed by someone entitled to do so.
      - The undertakings above do not bind the Recipient as regards information that is no longer secret through no act of its own.
    near_misses:
      - Neither party shall make any public announcement about the discussions.
      - "\"Confidential Information\" means all non-public information of the Discloser."
      - Information remains confidential even if it becomes publicly available.
      - The Recipient shall not make the Confidential Information available to the public.
      - The Company is a public limited company.
      - You are aware that securities laws prohibit trading on material non-public information.
      - A combination of features is not excepted merely because each feature is in the public domain.
      - The information has value because it is not generally known.
      - Recipient may disclose information to a public authority where the law requires.
      - The restrictions do not apply to information that the Recipient develops independently.
      - This Agreement was signed before a notary public.
      - A provision contrary to public policy shall be severed.

  independent-development:
    clauses:
      - Anything you come up with on your own, without using our information, is not covered.
      - Information that Party B obtains through its own research is excluded.
      - The Recipient remains free to create similar products, provided that it does not draw on the Confidential Information.
      - "(d) is worked out by the Recipient's staff who had no access to the disclosure;"
      - The duty does not apply to what the Receiving Party can prove it devised separately.
      - We may already be building something similar, and this agreement doesn't stop us.
      - Results reached in a clean room are not Confidential Information.
      - No restriction applies to knowledge that the Recipient generates by itself.
      - The exceptions include material originated by the Recipient without reliance on the Discloser's secrets.
      - Each party may pursue its own parallel research.
      - Confidential Information does not include information that the Recipient develops independently.
      - These duties do not cover anything that the Recipient creates on its own without using the Information.
      - Either party is free to develop similar products without reference to the other's information.
    near_misses:
      - The parties are independent contractors.
      - The Recipient shall not use the information to develop a competing product.
      - Each party has taken independent legal advice.
      - Confidential Information includes research and development plans.
      - You will make your own independent assessment of the Company.
      - Anything developed from the Confidential Information belongs to the Discloser.

  third-party-source:
    clauses:
      - If someone else tells you the same thing, and is allowed to, it is not covered.
      - Information lawfully obtained by Party B through other channels is excluded.
      - "(c) reaches the Recipient from a person who owes no duty of confidence;"
      - The obligations do not apply to what an outsider properly supplies to the Recipient without restriction.
      - You are free to use information that you get legitimately elsewhere.
      - Data bought from an independent vendor entitled to sell it is not Confidential Information.
      - There is no duty as to material furnished by another party who was free to furnish it.
      - The exceptions include information learned from an unrelated source without breach of any obligation.
      - Nothing restricts information that comes to the Investor on a non-confidential basis from somebody other than the Company.
      - Information rightfully passed on by others falls outside this Agreement.
      - Confidential Information does not include information lawfully received from a third party.
      - The duties do not apply to what the Recipient learns from someone else who is free to disclose it.
      - Information obtained from another source without restriction is excluded.
    near_misses:
      - The Recipient shall not disclose the information to any third party.
      - Confidential Information includes information that the Discloser received from third parties.
      - No third party may enforce this Agreement.
      - The Discloser does not warrant that the information infringes no third party's rights.
      - Confidential Information includes source code.
      - The Recipient is liable for breaches by third parties to whom it discloses.

  compelled-disclosure:
    clauses:
      - If a court makes you hand it over, tell us first if you can.
      - Where a government department requires disclosure, Party B shall inform Party A in advance.
      - The Recipient may comply with a subpoena after giving the Discloser a chance to object.
      - Before making a disclosure demanded by a regulator or stock exchange, you will consult us.
      - If the law leaves you no choice but to reveal the information, let us know straight away.
      - The Receiving Party shall alert the Disclosing Party to any freedom of information request for the materials.
      - Legally mandated disclosure is allowed on prompt written warning to the Owner.
      - Should the Recipient be ordered to testify about the Information, it shall advise the Company without delay.
      - A party served with a demand for the other's information must send it a copy before responding.
      - The Recipient shall, where lawful, give five days' notice of any disclosure that an authority compels.
      - If the law requires the Recipient to disclose, it shall promptly notify the Discloser.
      - Recipient may disclose under a court order after giving the Discloser notice.
      - Tell us first if a regulator makes you hand over our information.
    near_misses:
      - The Recipient shall notify the Discloser of any accidental disclosure.
      - Notices must be in writing.
      - Each party shall comply with applicable law.
      - The Discloser may apply to a court for an injunction.
      - Neither party is required to disclose any information.
      - The courts of Ireland have jurisdiction.

  reverse-engineering:
    clauses:
      - Don't take our samples apart to see how they work.
      - Party B shall not disassemble, decompile or reverse-analyse the prototypes.
      - The Recipient shall not analyse the Materials to determine their composition or structure.
      - You must not try to work out the source code.
      - No attempt may be made to derive the design of any device supplied.
      - Recipient agrees not to deconstruct, X-ray or sequence the samples.
      - Tearing down the hardware is prohibited.
      - The Evaluator will refrain from discovering the underlying algorithms or model weights.
      - The Recipient may not have the compound chemically characterised.
      - Back-engineering of the Discloser's products is not allowed.
      - The Recipient shall not reverse engineer any sample or software.
      - Recipient will not analyse the Materials to find out their composition.
      - You must not decompile or take apart the prototypes.
    near_misses:
      - The Recipient may reverse engineer any product that it has bought on the open market.
      - Confidential Information includes engineering drawings.
      - Nothing here prohibits decompilation.
      - The Recipient shall return all samples.
      - The Recipient may prepare analyses of the financial information.
      - The signature block is on the reverse of this page.

  no-licence:
    clauses:
      - Sharing information with you doesn't give you any rights in it.
      - Our information stays ours.
      - The disclosure shall not be regarded as a transfer or licence of any intellectual property of Party A.
      - The Recipient acquires no interest in the Materials beyond the right to review them.
      - Title to everything disclosed rests with the Discloser.
      - No patent, copyright or other right passes under this Agreement, by implication or otherwise.
      - Each of us keeps ownership of what we share.
      - The Owner reserves all rights in the Information.
      - Access to the data room confers no proprietary entitlement.
      - You get no permission to use our inventions or brands.
      - No licence is granted under this Agreement.
      - All Confidential Information remains the property of the Discloser.
      - The Recipient acquires no rights in the Information.
    near_misses:
      - The Discloser grants the Recipient a licence to use the software commercially.
      - The parties are discussing a possible licence agreement.
      - Each party holds the licences needed for its business.
      - Neither party may assign its rights under this Agreement.
      - No waiver of any right is effective unless in writing.
      - The Discloser has the right to disclose the information.

  return-or-destroy:
    clauses:
      - When we ask, give everything back or delete it.
      - After the cooperation ends, Party B shall hand over all carriers of the confidential information.
      - The Recipient shall deliver up or shred all documents on demand.
      - Once the talks are over you must wipe our files from your systems.
      - All samples are to be sent back within ten days of the end of the evaluation.
      - On leaving the Company, Employee shall surrender all materials containing its secrets.
      - The Bidder shall dispose of the papers securely if its tender fails, and certify that it has.
      - If the deal does not go ahead, each of us will get rid of the other's information.
      - Recipient must purge all copies upon expiry.
      - The Information shall be restored to the Owner when it is no longer needed.
      - On request, the Recipient shall return or destroy all Confidential Information.
      - When this Agreement ends, Recipient must give back all materials.
      - The Receiving Party shall delete the Information within ten days of the Discloser's demand.
      - Upon termination each party will return the other's documents.
    near_misses:
      - The Recipient need not return or destroy anything.
      - Please sign and return a copy of this letter.
      - The Recipient shall protect the information against loss or destruction.
      - In return for the disclosure, the Recipient gives these undertakings.
      - Confidential Information includes tax returns.
      - Either party may terminate on notice.

  return-on-termination:
    clauses:
      - On termination of this Agreement the Recipient shall return all Confidential Information.
      - When the project is over, you must destroy everything that we gave you.
      - Within 30 days after expiry, each party will delete the other's information.
      - If the talks end without a deal, the Receiving Party shall hand back the Materials.
      - Upon the earlier of termination or the Discloser's request, Recipient shall return or destroy all copies.
      - Once the Purpose is complete, the documents are to be sent back.
    near_misses:
      - The Recipient shall return the Information whenever the Discloser asks.
      - On written demand, Recipient will destroy its notes.
      - The duty of confidence survives termination.

  retention:
    clauses:
      - You can keep one copy if the law says you must.
      - Automatic backups don't have to be wiped.
      - Party B may preserve such records as its regulator requires.
      - The Recipient's lawyers may hold a file copy to show what was received.
      - Board papers that mention the Information need not be destroyed.
      - The Recipient may keep its own notes and analyses.
      - Copies held under a bona fide document retention policy are exempt from deletion.
      - The Adviser is allowed to hold on to its working papers.
      - Data that cannot practicably be erased may stay on the Recipient's servers, still subject to this Agreement.
      - We may keep whatever we have received for our own reference after the talks end.
      - The Recipient may keep one copy for its legal files.
      - Recipient need not delete routine backups.
      - The Receiving Party may retain whatever the law requires it to keep.
    near_misses:
      - The Recipient shall keep no copies.
      - The Discloser retains all rights in the information.
      - The Recipient shall keep the information confidential.
      - Each party shall keep a signed copy of this Agreement.
      - The Company has retained a financial adviser.
      - All backups must be destroyed as well.

  existence:
    clauses:
      - Don't tell anyone that we are talking.
      - Neither party shall reveal the signing or the contents of this Agreement.
      - The fact that the Company is for sale is itself confidential.
      - You will not mention our discussions, or that you have received information, to anybody.
      - No announcement about the Project may be made without both parties' approval.
      - This NDA and the negotiations under it are to be kept secret.
      - The Recipient shall not let it be known that a transaction is being considered.
      - The status and terms of the talks count as Confidential Information.
      - Neither of us will name the other as a possible partner in public.
      - The parties' relationship shall not be publicised.
      - Neither party shall disclose the existence of this Agreement.
      - The fact that the parties are in talks is confidential.
      - The terms of this Agreement shall be kept secret.
    near_misses:
      - Either party may disclose that this Agreement exists.
      - Neither party is obliged to continue the discussions.
      - Each party is validly existing under the laws of its state.
      - This Agreement is the entire agreement between the parties.
      - The parties wish to hold discussions about a possible transaction.
      - No agency relationship exists between the parties.

  term:
    clauses:
      - This Agreement lasts for two years from the Effective Date.
      - You must keep the information secret for three years after we share it.
      - The obligations in this Deed shall cease on the fifth anniversary of its date.
      - The confidentiality period is ten years from the date of signing by both parties.
      - "Term of Confidentiality: 1 year from the date of last disclosure"
      - The Recipient's duties continue indefinitely.
      - This letter agreement will terminate eighteen (18) months after the date hereof.
      - The duty of confidence has no time limit and binds the Employee for ever.
      - This Agreement covers disclosures made within twelve months, and each must be protected for five years from receipt.
      - These promises run out 24 months from today.
      - The Agreement remains in force until either party ends it on thirty days' notice.
      - The undertakings shall remain binding for a period of seven years following the end of the discussions.
      - Confidentiality shall be maintained in perpetuity.
      - This NDA expires on 31 December 2028.
      - The Receiving Party shall be bound for so long as the information remains a trade secret, and otherwise for three years.
      - Party B's obligation of confidentiality is long-term and continues until the information is made public.
      - The term of this Agreement is one year, and the non-disclosure obligations last four more.
      - All obligations hereunder lapse on the earlier of completion of the Transaction and two years from this date.
      - The restrictions apply during the engagement and for six months afterwards.
      - This Agreement takes effect on signature and is valid for thirty-six months.
      - The protection period ends five (5) years after the information is returned.
      - Our agreement stays in place for as long as we work together, plus two years.
      - Recipient's duty to protect Confidential Information expires three years from disclosure.
      - The Parties shall observe this Agreement for a duration of 60 months.
      - Unless extended in writing, this Agreement shall be of no further effect after its second anniversary.
    near_misses:
      - The Recipient shall return all documents within ten days of a request.
      - For twelve months neither party shall solicit the other's employees.
      - The term "Representatives" includes advisers.
      - Oral disclosures must be confirmed in writing within thirty days.
      - The terms of this Agreement are confidential.
      - For two years you will not acquire any shares of the Company.
      - Either party may end the discussions at any time.
      - This Agreement is dated 4 May 2024.
      - Notices are deemed received three days after posting.
      - Backups may be retained for up to one year.
      - If any term is invalid, the rest remain in force.
      - The Recipient has been in business for ten years.

  survival:
    clauses:
      - Even after this agreement ends, you still have to keep the information secret.
      - The duty of confidentiality is not affected by the rescission or termination of this Agreement.
      - Ending the talks does not release the Recipient from its undertakings.
      - These obligations outlast the Agreement by three years.
      - Returning the materials does not end your duties.
      - Clauses 2 to 5 stay in force after expiry.
      - The Employee remains bound after leaving the Company.
      - Information received before termination continues to be protected afterwards.
      - The promises here carry on whether or not the deal goes ahead.
      - Trade secrets must be protected beyond the end of the term, for as long as they are secret.
      - The obligations of confidentiality survive termination for three years.
      - The Recipient's duties continue after this Agreement ends.
      - Expiry does not release either party from its duty of confidence.
    near_misses:
      - All obligations end when this Agreement ends.
      - Nothing in this Agreement survives its expiry.
      - If a clause is invalid, the rest continues in force.
      - Either party may terminate on thirty days' notice.
      - This Agreement binds the surviving company in a merger.
      - On termination the Recipient shall return the documents.

  non-solicitation:
    clauses:
      - You won't try to hire our people for a year.
      - Party B shall not lure away Party A's employees or customers within two years.
      - Neither side will poach staff whom it meets through the talks.
      - For eighteen months the Buyer shall not offer a job to any manager of the Target.
      - The Recipient shall not encourage any client or supplier to stop dealing with the Discloser.
      - You agree not to headhunt anyone on our team.
      - No approach about employment may be made to the Company's engineers for six months.
      - The Investor will refrain from recruiting the founders.
      - The Recipient must not canvass the Discloser's customers during the term.
      - Each party undertakes not to tempt the other's consultants to leave.
      - Neither party shall solicit the other's employees for twelve months.
      - The Recipient will not hire any of the Company's staff for two years.
      - You agree not to approach our customers or employees.
    near_misses:
      - Either party may hire the other's employees.
      - The Recipient may share the information with its employees.
      - This letter is not a solicitation of an offer to buy securities.
      - You will not solicit proxies from the Company's shareholders.
      - Nothing here creates an employment relationship.
      - The Recipient may consult its solicitors.

  residuals:
    clauses:
      - The Recipient may use Residuals for any purpose, including developing its own products.
      - You are free to use whatever you happen to remember.
      - Nothing in this Agreement restricts the use of ideas, concepts or know-how retained in the unaided memories of the Receiving Party's personnel.
      - "\"Residuals\" means information in intangible form that is remembered by persons who have had access to the Confidential Information, and either party may exploit it."
      - Each party's staff may draw on the general knowledge, skills and experience that they gain from the disclosure.
      - Mental impressions left with the Recipient's employees are not subject to the restrictions on use.
      - The Discloser acknowledges that the Investor cannot wipe its people's minds and agrees that they may use what they recall.
      - Use of residual knowledge is not a breach of this Agreement and gives rise to no royalty.
      - The Consultant shall not be prevented from applying techniques that it has learned and carries in its head.
      - Information recalled without reference to any document may be used freely by the Receiving Party.
      - Recipient has no duty to pay for work that results from its employees' unassisted recollection of the Information.
      - Notwithstanding the above, either party may use retained know-how in its business, provided that it was not deliberately memorised.
      - What stays in our engineers' heads after the project is ours to use.
      - The restrictions do not extend to general learning which remains in a person's memory after the materials are returned.
      - The Company grants the Recipient a perpetual right to use Residual Information.
      - Party B's personnel may make use of experience and ideas naturally remembered in the course of the cooperation.
      - A person's memory is unaided if he or she has not intentionally memorised the information, and such memories may be used without limit.
      - The Receiving Party shall be at liberty to employ any concepts that its representatives retain mentally.
      - Neither party is liable for the unconscious use of remembered information.
      - Knowledge absorbed by Vendor's staff as part of their professional expertise may be used for other clients.
      - This Agreement does not limit the use of non-tangible recollections of the Evaluation Material.
      - Both sides may use and disclose residuals, though no patent or copyright licence is given.
      - Recipient may develop products using information that its people retain without notes or copies.
      - The Discloser waives any claim based on the Recipient's use of generalised impressions kept in memory.
      - You agree that reviewing your materials will inevitably enhance our understanding of the industry, and that we may use that enhanced knowledge.
    near_misses:
      - The Recipient may not use Confidential Information even if it is retained only in memory.
      - No right to use residuals is granted.
      - Recipient may retain one copy for its legal files.
      - The Recipient shall erase the information from all computer memory.
      - Information developed independently is not Confidential Information.
      - This Memorandum records the parties' understanding.
      - Confidential Information includes know-how, ideas and concepts.
      - Any residual samples shall be destroyed after testing.
      - The obligations apply equally to information that employees have memorised.
      - The Discloser retains all rights in its information.
      - Each party is free to do business with others.
      - Recipient shall remind its employees of their obligations.

  injunction:
    clauses:
      - The Discloser is entitled to seek injunctive relief against any breach or threatened breach.
      - If you break this agreement, we can ask a court to make you stop.
      - Damages alone would not be an adequate remedy, and the Discloser shall be entitled to the remedies of injunction, specific performance and other equitable relief.
      - Party A may apply to the court for an order prohibiting Party B from continuing the disclosure.
      - Recipient agrees that a violation would cause irreparable harm for which Company may obtain a restraining order without posting bond.
      - Either party may go to any competent court for urgent interim measures to protect its information.
      - The Owner may have any unauthorised use enjoined.
      - In addition to its remedies at law, the Disclosing Party may compel performance of this Agreement in equity.
      - Money cannot make up for a leak, so the injured party may get a court order to prevent one.
      - The Recipient consents to the grant of an injunction and will not argue that damages are sufficient.
      - The Company shall be entitled to an interdict restraining any breach.
      - Equitable remedies are available to the non-breaching party without proof of actual loss.
      - Nothing prevents a party from applying for a preliminary injunction pending arbitration.
      - You acknowledge that we may obtain specific enforcement of these undertakings.
      - The Discloser may seek temporary and permanent orders to halt the misuse of its trade secrets.
      - A threatened disclosure entitles the Employer to immediate relief by way of injunction.
      - The aggrieved Party has the right to demand cessation of the infringement through provisional court measures.
      - Because the harm would be hard to measure, Discloser may restrain the breach by legal process as well as claim damages.
      - Injunctive relief may be sought in any jurisdiction.
      - The Receiving Party waives any requirement for security in connection with an application for equitable relief, to which the Disclosing Party shall be entitled.
      - The parties agree that a court may order the Recipient to comply with this Agreement.
      - Breach will result in irreparable injury, and the Client may pursue a prohibitory or mandatory order.
      - The Company can obtain an emergency order stopping further disclosure.
      - Specific performance shall be available as a remedy for any breach of this letter.
      - Discloser's remedies include a stay or injunction against the Recipient and anyone acting with it.
    near_misses:
      - Damages are the Discloser's only remedy, and it shall not seek an injunction.
      - The Recipient may disclose information if a court order requires it.
      - The Recipient shall give notice so that the Discloser may seek a protective order.
      - The Recipient shall compensate the Discloser for all losses caused by a breach.
      - The courts of Singapore have exclusive jurisdiction.
      - No failure to exercise a remedy is a waiver of it.
      - Neither party is subject to any injunction that prevents it from signing.
      - You will not acquire any equity securities of the Company.
      - The prevailing party may recover its legal costs.
      - Recipient shall promptly report any breach.
      - Each party waives any right to equitable relief.
      - The information may be used in conjunction with the Project only.

  advisers:
    clauses:
      - The Recipient may share Confidential Information with its lawyers and accountants.
      - You can pass the information to professional advisers who need it.
      - Disclosure is permitted to Affiliates, consultants and financing sources that are bound by like duties.
      - "\"Representatives\" means a party's directors, employees, agents and advisors."
      - The Receiving Party may give the material to its contractors for the Purpose.
      - Recipient shall not disclose Confidential Information to any third party, including its consultants.
      - Group companies and their auditors may be told, in confidence.
    near_misses:
      - Each party has had the advice of its own counsel.
      - Neither party is the agent of the other.
      - Information received from a third party is not confidential.

  copies:
    clauses:
      - The Recipient shall not copy the Confidential Information without consent.
      - You may make only the copies that you need for the Purpose.
      - No part of the material may be reproduced.
      - Recipient may duplicate the documents if each copy bears the same legend.
      - The Receiving Party must not photograph, scan or otherwise record the Information.
      - Copies may be made solely for the evaluation.
    near_misses:
      - This Agreement may be signed in counterparts, and a scanned copy is an original.
      - A copy of each notice shall go to the General Counsel.

  governing-law:
    clauses:
      - This Agreement is governed by the laws of the State of New York.
      - English law applies to this letter and to any non-contractual obligations arising from it.
      - "Governing Law: California"
      - The formation, validity and interpretation of this Agreement shall be subject to the laws of the People's Republic of China.
      - We will use Texas law to settle any argument about this agreement.
      - This Deed shall be construed in accordance with the law of Hong Kong.
      - The laws of India shall apply.
      - The parties choose German law, excluding its conflict rules.
      - All questions concerning this NDA will be decided under the internal laws of Delaware.
      - This Agreement is made under, and shall be enforced according to, the laws of Ontario and the federal laws of Canada.
      - The proper law of this undertaking is that of Singapore.
      - Japanese law controls this Agreement.
      - The rights of the parties shall be determined by the law in force in Victoria, Australia.
      - Swiss substantive law is applicable to this Agreement.
      - This agreement and any dispute about it fall under Dutch law.
      - The validity and effect of these terms are to be judged by the laws of the Commonwealth of Massachusetts.
      - The law of the Discloser's place of business governs.
      - This Agreement shall be interpreted under Korean law, and the Seoul Central District Court shall have jurisdiction.
      - "Applicable law: the laws of the Republic of South Africa"
      - Scots law governs our relationship.
      - The arbitrators shall apply the laws of Sweden to the merits.
      - It is agreed that Illinois law, without regard to choice-of-law principles, will regulate this Agreement.
      - This contract is to take effect as one made in Ireland and subject to Irish law.
      - Any claim under this Agreement is subject to the laws of the Emirate of Dubai.
      - The statutes and common law of Florida shall be used to construe this document.
    near_misses:
      - The Recipient may disclose information where required by law.
      - The Company is a corporation organised under the laws of Delaware.
      - Each party shall comply with export control laws.
      - This Agreement governs all disclosures made after its date.
      - The Discloser has all remedies available at law or in equity.
      - This Agreement shall not be construed as granting a licence.
      - The information may be protected by copyright law.
      - Any later transaction will be governed by a separate agreement.
      - The Recipient's governing body has approved this Agreement.
      - Notices shall be sent to the Company's office in New York.
      - You are aware of the United States securities laws.
      - No provision shall be construed against the party that drafted it.

other:
  - This Agreement is made on 4 May 2025 between Tern Bakery Inc. and Larch Systems Ltd.
  - This contract is entered into by the parties named below.
  - The parties agree as follows.
  - This Agreement is dated September 9, 2024.
  - Signed for and on behalf of each party by its authorised representative.
  - Each party has its registered office at the address shown above.
  - Section headings are for convenience only.
  - Words in the singular include the plural.
  - This Agreement is the entire agreement between the parties.
  - Any amendment must be in writing and signed by both parties.
  - If any provision is invalid, the rest remains in effect.
  - A failure to enforce a right is no waiver of it.
  - This Agreement may be signed in counterparts.
  - Notices shall be sent by email or courier to the contacts in Schedule 1.
  - The parties are independent contractors.
  - Nothing here creates a partnership or agency.
  - Each party bears its own costs of preparing this document.
  - Each party has the power to enter into this Agreement.
  - The Schedules form part of this Agreement.
  - Each party shall comply with the laws that apply to it.
  - The parties will meet every quarter to review progress.
  - Each party shall appoint a contact person.
  - The English version prevails over any translation.
  - The parties wish to explore a business relationship.
