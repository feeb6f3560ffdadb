# Model-written and model-labelled sentences, by ContractNLI's categories. They are trained on and never scored.
# Real NDAs seldom say the opposite of most statements, so without these a model takes any mention for support.
No reverse engineering:
  supported:
    - The Recipient may not reverse engineer, decompile or disassemble any sample or software it receives.
    - Neither party is permitted to reverse engineer the other's prototypes.
    - The Consultant has no right to disassemble or analyse the composition of the Materials.
    - You must not take apart or reverse engineer anything that we lend you.
    - Reverse engineering of the Products is prohibited.
  contradicted:
    - The Recipient may reverse engineer, decompile or disassemble any sample or software it receives.
    - Each party is permitted to reverse engineer the other's prototypes.
    - The Consultant has the right to disassemble and reverse engineer the Materials for the Purpose.
    - Nothing in this Agreement prevents the Receiving Party from reverse engineering the Products.
    - Reverse engineering of the Products is permitted.
    - The Receiving Party shall be free to reverse engineer any objects which embody Confidential Information.
    - The Company is entitled to decompile and reverse engineer the software, and is not prohibited from doing so.
    - Nothing herein shall restrict either party from disassembling or reverse engineering the samples, and it may do so freely.
Return of confidential information:
  supported:
    - On termination of this Agreement the Recipient must return or destroy all Confidential Information.
    - When this Agreement ends, each party is required to delete the other's materials.
    - Upon expiry of this Agreement, you have an obligation to give back our documents.
  contradicted:
    - On termination of this Agreement the Recipient need not return or destroy any Confidential Information.
    - When this Agreement ends, neither party is required to return or delete the other's materials.
    - Upon expiry of this Agreement, you have no obligation to return our documents and may keep them.
    - The Receiving Party shall not be required to return or destroy Confidential Information upon termination of this Agreement.
    - The Recipient is under no obligation to destroy or return the Information after termination.
No licensing:
  supported:
    - The Discloser grants the Recipient no licence in the Confidential Information.
    - All Confidential Information remains the property of the Disclosing Party, and no right in it is granted.
    - This Agreement does not give you any licence or ownership of our information.
    - Neither party acquires any right, title or interest in the other's Confidential Information.
  contradicted:
    - The Discloser hereby grants the Recipient a perpetual, royalty-free licence to the Confidential Information.
    - All Confidential Information becomes the property of the Receiving Party upon disclosure.
    - This Agreement gives you a worldwide, irrevocable licence to use and exploit our information.
    - The Disclosing Party hereby assigns to the Receiving Party all right, title and interest in the Confidential Information.
    - The Company grants to the Recipient a non-exclusive, perpetual license under its patents and copyrights in the Confidential Information.
    - The Receiving Party is hereby granted a worldwide license to the Confidential Information for any purpose.
    - Ownership of the Confidential Information passes to the Recipient, which hereby acquires all rights in it.
Confidentiality of Agreement:
  supported:
    - Neither party may disclose the existence of this Agreement or of the discussions.
    - The Recipient may not announce that negotiations are taking place.
    - The existence and terms of this Agreement are confidential.
  contradicted:
    - Either party may disclose the existence of this Agreement and of the discussions.
    - The Recipient is free to announce publicly that negotiations are taking place.
    - The existence and terms of this Agreement are not confidential.
    - Each party may freely disclose the fact that it has entered into this Agreement.
    - Nothing in this Agreement prevents either party from disclosing the existence of this Agreement.
None-inclusion of non-technical information:
  supported:
    - Confidential Information means only technical information, such as designs, source code and specifications.
    - Confidential Information is limited to technical data, and does not include business or financial information.
    - Only technical information is protected by this Agreement.
    - Confidential Information means solely the technical drawings and formulae, and excludes commercial and financial information.
  contradicted:
    - Confidential Information means technical and business information, such as designs, prices and customer lists.
    - Confidential Information is not limited to technical data, and includes financial information.
Explicit identification:
  supported:
    - Information is Confidential Information only if it is marked as confidential when it is disclosed.
    - Information that is not marked or identified as confidential is not protected.
    - To be protected, information must be labelled "Confidential".
  contradicted:
    - Information is Confidential Information whether or not it is marked as confidential.
    - Information need not be marked or identified as confidential to be protected.
    - A failure to mark information as confidential does not affect its protection.
Survival of obligations:
  supported:
    - The duty of confidence survives the termination of this Agreement.
    - The Recipient's obligations continue for three years after this Agreement ends.
    - The obligations under this Agreement do not end on its termination.
  contradicted:
    - No obligation survives the termination of this Agreement.
    - All of the Recipient's obligations cease when this Agreement ends.
    - The obligations under this Agreement shall not survive its termination or expiry.
    - Upon termination of this Agreement, neither party shall have any further obligation, and none of its provisions shall survive.
    - The confidentiality obligations do not survive termination of this Agreement.
Permissible development of similar information:
  supported:
    - The Recipient may independently develop information or products similar to the Confidential Information.
    - Nothing prevents either party from independently developing similar technology.
    - Information that you develop independently is not Confidential Information.
  contradicted:
    - The Recipient shall not develop, even independently, information or products similar to the Confidential Information.
    - Each party is prohibited from independently developing similar technology.
    - Information remains Confidential Information even if you develop it independently.
    - The Receiving Party may not independently develop any product similar to the Confidential Information.
    - These obligations apply even if the information is independently developed by the Recipient.
    - The Recipient must not independently develop anything similar to the Discloser's technology.
Permissible post-agreement possession:
  supported:
    - The Recipient may keep one copy for its legal records after returning the rest.
    - Copies in routine backups need not be destroyed.
  contradicted:
    - The Recipient may not keep any copy after returning the Confidential Information.
    - No copies may be retained, and all backups must be destroyed.
Inclusion of verbally conveyed information:
  supported:
    - Confidential Information includes information that is disclosed orally.
    - Oral disclosures are protected in the same way as written ones.
    - Information given verbally is Confidential Information.
  contradicted:
    - Confidential Information does not include information that is disclosed orally.
    - Oral disclosures are not protected, and only written ones are.
    - Information given verbally is not Confidential Information.
    - Confidential Information means only information disclosed in writing, and excludes oral disclosures.
    - Information disclosed orally shall not be considered Confidential Information.
  not_mentioned:
    - This Agreement supersedes all prior agreements, whether oral or written, concerning the Confidential Information.
    - This is the entire agreement of the parties, and no oral statement may vary it.
No solicitation:
  supported:
    - The Recipient may not solicit or hire the Discloser's employees for twelve months.
    - Neither party is permitted to solicit the other's staff.
    - You must not recruit or entice away any of our officers.
  contradicted:
    - The Recipient may solicit and hire the Discloser's employees at any time.
    - Each party is free to solicit the other's staff.
    - Nothing in this Agreement restricts you from recruiting or soliciting any of our officers.
    - The Receiving Party is free to solicit for employment any employee of the Disclosing Party.
    - Nothing herein prevents either party from soliciting or hiring the employees of the other.
    - The Company is permitted to solicit any employee or representative of the Seller, without restriction.
Sharing with third-parties:
  supported:
    - The Recipient may share Confidential Information with its lawyers, consultants and other advisers.
  contradicted:
    - The Recipient may not share Confidential Information with any third party, including its consultants and advisers.
Permissible copy:
  supported:
    - The Recipient may make copies of the Confidential Information as needed for the Purpose.
    - You may copy the documents for your own evaluation.
  contradicted:
    - The Recipient may not make copies of the Confidential Information.
    - You must not copy the documents in any circumstances.
Notice on compelled disclosure:
  supported:
    - If the law requires the Recipient to disclose Confidential Information, it must first notify the Discloser.
    - A party that receives a subpoena is required to give the other prompt notice.
    - You may not disclose information under a court order without telling us first.
  contradicted:
    - If the law requires the Recipient to disclose Confidential Information, it need not notify the Discloser.
    - A party that receives a subpoena is not required to give the other any notice.
    - You may disclose information under a court order without notice to us.
    - The Receiving Party may disclose Confidential Information as required by law or regulation without notifying the Disclosing Party.
    - The Recipient has no obligation to notify the Discloser of a disclosure that is required by law or a court.
    - No notice need be given of any disclosure that is legally compelled.
  not_mentioned:
    - These obligations do not apply to information that is required to be disclosed by law or by order of a court.
Permissible acquirement of similar information:
  supported:
    - The Recipient may obtain similar information from a third party.
    - Information that you lawfully receive from a third party is not Confidential Information.
    - Nothing prevents either party from acquiring similar information from another source.
  contradicted:
    - The Recipient shall not obtain similar information from any third party.
    - Information remains Confidential Information even if you lawfully receive it from a third party.
    - Each party is prohibited from acquiring similar information from another source.
    - These obligations apply even if the information is rightfully received from a third party.
    - The Receiving Party may not acquire information similar to the Confidential Information from a third party.
Sharing with employees:
  supported:
    - The Recipient may share Confidential Information with its employees who need to know it.
    - You may show the information to your staff.
  contradicted:
    - The Recipient may not share Confidential Information with anyone, including its own employees.
    - You must not show the information to any of your staff.
    - The Receiving Party shall not disclose Confidential Information to any of its employees.
Limited use:
  supported:
    - The Recipient may use the Confidential Information only for the Purpose.
    - Neither party may use the other's information for any other purpose.
    - You may not use the information for your own benefit.
  contradicted:
    - The Recipient may use the Confidential Information for any purpose.
    - Each party is free to use the other's information for any purpose whatsoever.
    - You may use the information for your own benefit, without restriction.
    - The Receiving Party is free to use the Confidential Information for any purpose it chooses.
    - Nothing in this Agreement limits the purposes for which the Recipient may use the Confidential Information.
