# Example sentences that the shipped model of `data-protection` is trained on. A model wrote them all, and none
# comes from a real contract. `clauses` are the item; `near_misses` share its words or subject and are not it.
# `other` is ordinary wording that is none of the items.
# An item that several starters share has its examples in one of their files only.
items:
  instructions:
    clauses:
      - The Processor shall process Personal Data only on documented instructions from the Controller.
      - We only use your data to run the service for you.
      - Vendor shall not retain, use or disclose Personal Information for any purpose other than the business purposes specified in the Agreement.
      - Supplier will act solely on the Customer's written directions when handling Customer Personal Data, unless the law requires otherwise.
      - The Entrusted Party shall handle personal information in accordance with the agreed purpose and method and shall not go beyond them.
      - Provider will access and use Customer Data only as necessary to provide, secure and support the Services.
      - Business Associate may not use or disclose Protected Health Information other than as permitted by this Agreement or required by law.
      - The data importer shall process the personal data only for the specific purposes of the transfer.
      - The Data Intermediary shall not deal with the Organisation's personal data except as the Organisation directs.
      - Company will Process Subscriber Data on behalf of and in accordance with Subscriber's lawful instructions.
      - We do what you tell us with your data, and nothing else.
      - Contractor's use of Agency Data is confined to the performance of this Contract.
      - Processing shall be limited to what is needed to perform the Main Agreement.
      - Service Provider is prohibited from using Client Personal Data outside the direct business relationship between the parties.
      - The Processor shall not determine the purposes or means of the processing and shall follow the Controller's instructions at all times.
      - Personal Data shall be processed exclusively within the scope of the Client's mandate.
      - Recipient agrees to handle the Shared Data strictly for the Permitted Purpose and as instructed by Discloser.
      - Unless obliged by Union or Member State law, the Supplier must not process the Protected Data otherwise than under the Processing Instructions.
      - Customer appoints Vendor as a processor to process Customer Data solely to deliver the Services and for no other purpose.
      - Party B shall not use the personal information provided by Party A for any purpose unrelated to the entrusted matters.
      - The Operator will process student records only under the direction of the School.
      - Provider shall refrain from any processing that Customer has not instructed.
      - Any processing outside these instructions requires the Controller's prior written agreement.
      - Processor and anyone acting under its authority may collect, store and use the Data only as Controller has authorised in writing.
      - We will not look at or use the personal data in your account except to deliver what you have ordered.
    near_misses:
      - The Controller shall ensure that its instructions comply with Data Protection Laws.
      - Provider may process Personal Data for its own legitimate business purposes as an independent controller.
      - "\"Processing\" means any operation performed on Personal Data."
      - Customer shall use the Service only for its internal business purposes.
      - Payment instructions are shown on each invoice.
      - The subject matter and duration of the processing are described in Annex I.
      - Vendor is not bound by Customer's instructions as to Usage Data.
      - Customer is responsible for obtaining all consents needed for the processing.
      - The Supplier may charge for the cost of complying with additional instructions.
      - Users must follow the installation instructions in the Documentation.
      - Each party is a separate controller and decides for itself why and how it processes the data.
      - The categories of data subject are the Customer's employees and customers.

  personnel-confidentiality:
    clauses:
      - The Processor shall ensure that persons authorised to process the Personal Data have committed themselves to confidentiality or are under a statutory obligation of confidentiality.
      - Everyone on our team who can see your data has signed a confidentiality agreement.
      - Vendor will require its employees and contractors with access to Customer Data to keep it secret, both during and after their engagement.
      - Supplier Personnel who handle Protected Data must be subject to a binding written duty of confidence.
      - Party B shall sign confidentiality agreements with staff who come into contact with the personal information.
      - Provider shall inform its personnel of the confidential nature of the Personal Data and obtain written non-disclosure undertakings from them.
      - Access to Client Data shall be granted only to staff who need it and who are bound by professional secrecy.
      - The Contractor shall oblige all employees involved in the processing to observe data secrecy before they start work.
      - Company imposes contractual confidentiality obligations on its workforce with regard to Subscriber Data.
      - No individual may be given access to the Data until he or she has undertaken in writing not to disclose it.
      - The data importer shall see to it that its authorised personnel are under an appropriate duty of confidentiality.
      - Our staff are required to keep your information private.
      - Service Provider shall ensure that each person processing Personal Information is subject to a duty of confidentiality with respect to it.
      - The Supplier shall take reasonable steps to ensure the reliability of its staff and that they treat Customer Personal Data as confidential.
      - Processor's agents, temporary workers and employees shall be sworn to secrecy.
      - Vendor warrants that the employment contracts of those who process the Personal Data contain confidentiality clauses that survive the end of employment.
      - Business Associate shall bind members of its workforce to hold PHI in confidence.
      - The Processor will not let anyone work on the Controller's data who is not obliged to keep it confidential.
      - All engineers with production access are under NDAs covering customer data.
      - The Data Intermediary shall procure that its officers and employees do not divulge the personal data to anybody.
      - Provider is responsible for ensuring that Authorized Persons respect the confidentiality of Customer Personal Data.
      - On request, the Processor shall show that the persons under its authority are subject to the confidentiality commitments described above.
      - Operator shall have every employee who handles pupil records execute a non-disclosure statement.
      - Those whom we authorise to process personal data owe us an enforceable duty not to reveal it.
      - Supplier must make sure that its people are legally bound to keep the Buyer's personal data confidential.
    near_misses:
      - Each party shall keep the terms of this Addendum confidential.
      - The Personal Data concerns the Controller's employees and job applicants.
      - Customer's auditors must sign a confidentiality agreement before the audit begins.
      - The Supplier's personnel remain its employees and are not employees of the Customer.
      - Processor shall ensure the ongoing confidentiality, integrity and availability of its systems.
      - Vendor's staff are not required to sign individual confidentiality undertakings.
      - Audit reports are Provider's Confidential Information.
      - Contractor's personnel shall obey the site rules while on the Buyer's premises.
      - The Processor has appointed a data protection officer.
      - Customer shall keep its passwords confidential.
      - Neither party shall solicit the other's staff.
      - Provider shall assign suitably qualified personnel to the Services.

  security:
    clauses:
      - The Processor shall implement appropriate technical and organisational measures to ensure a level of security appropriate to the risk.
      - We encrypt your data in transit and at rest.
      - Vendor will maintain administrative, physical and technical safeguards designed to protect the security, confidentiality and integrity of Customer Data.
      - Supplier shall keep in place a written information security program that conforms to ISO/IEC 27001.
      - Party B shall adopt encryption, de-identification, access control and other necessary measures to prevent leakage, tampering or loss of personal information.
      - The Data Intermediary shall make reasonable security arrangements to prevent unauthorised access, collection, use or disclosure.
      - We work hard to keep your information safe, using firewalls, two-factor log-in and regular testing, and will go on doing so.
      - Provider shall protect Client Data against accidental or unlawful destruction, loss or alteration by the measures in Annex II.
      - Business Associate shall use appropriate safeguards and comply with the Security Rule with respect to electronic PHI.
      - Company will maintain SOC 2 Type II controls throughout the Term.
      - The Contractor must secure Agency Data to a standard no lower than good industry practice.
      - Service Provider shall apply reasonable security procedures and practices suited to the nature of the Personal Information.
      - Host shall logically separate Customer's data from that of other tenants and restrict access on a least-privilege basis.
      - The Supplier shall comply with the Customer's Security Policy and patch critical vulnerabilities within seven days.
      - Processor shall take all measures required by Article 32 of the GDPR.
      - Provider may update its security measures, provided that the overall level of protection is not reduced.
      - Operator undertakes to guard the hosted records against hacking, malware and theft.
      - Cardholder data shall be stored and handled by Vendor in compliance with PCI DSS.
      - We will use industry-standard protections to stop anyone from getting at your content without permission.
      - The data importer shall regularly test, assess and evaluate the effectiveness of its security controls.
      - Licensor shall operate intrusion detection, logging and multi-factor authentication on all systems that hold Licensee Data.
      - The Supplier shall at its own cost take such precautions as are necessary to preserve the integrity of the Buyer's data and prevent its corruption.
      - Provider's data centres shall have round-the-clock guards, badge access and video surveillance.
      - Vendor is responsible for the security of Customer Data in its possession and shall follow the Security Exhibit.
      - Personal Data must be kept secure by the Processor at all times, including by pseudonymisation where appropriate.
    near_misses:
      - Customer is responsible for keeping its passwords and devices secure.
      - No system is perfectly secure, and we cannot guarantee the security of your data.
      - Provider shall notify Customer of a Security Incident without undue delay.
      - "\"Security Measures\" means the measures described in Annex II."
      - Customer shall not attempt to circumvent the security features of the Service.
      - The Tenant shall pay a security deposit of two months' rent.
      - Vendor has no obligation to protect data that Customer stores outside the Service.
      - Borrower grants Lender a security interest in the Collateral.
      - Customer has reviewed the documentation and is solely responsible for deciding whether the Service meets its needs.
      - Supplier shall provide technical support during business hours.
      - You are responsible for making your own backups.
      - The data includes names, addresses and social security numbers.

  breach-notice:
    clauses:
      - The Processor shall notify the Controller without undue delay after becoming aware of a Personal Data Breach.
      - If someone gets into your data who shouldn't, we'll tell you within 72 hours.
      - Vendor will report any Security Incident to Customer within twenty-four (24) hours of discovery.
      - Supplier must inform the Customer immediately if any Protected Data is lost, stolen, corrupted or disclosed without authority.
      - In the event of leakage, tampering or loss of personal information, Party B shall notify Party A at once and take remedial measures.
      - Business Associate shall report to Covered Entity any Breach of Unsecured PHI no later than ten calendar days after it is discovered.
      - Provider shall alert Client promptly, and in any event within 48 hours, of any actual or reasonably suspected unauthorised access to Client Data.
      - Upon confirming a Data Incident, Company will send a notice to Subscriber's administrator describing what happened and what data was affected.
      - The Data Intermediary shall let the Organisation know as soon as practicable when it has reason to believe that a data breach has occurred.
      - Notice of a compromise of Customer Content will be given within five business days.
      - We will email you as soon as we can if we learn that your information has been exposed.
      - The Contractor shall telephone the Agency's security officer within one hour of detecting a cyber incident and confirm in writing the next day.
      - Service Provider shall advise the Bank of any ransomware attack or intrusion affecting the Bank's information on the day that it is detected.
      - The data importer shall also notify the data exporter of a breach concerning personal data processed under these Clauses.
      - Customer shall be informed by Processor, within 36 hours, of any accidental or unlawful destruction, loss or disclosure of Personal Data.
      - Where an Eligible Data Breach is suspected, the Supplier must give the Customer written particulars within two Business Days.
      - Operator will give the School notice of any unauthorized release of student data in the most expedient time possible and no more than seven days after learning of it.
      - Processor shall communicate every security breach to Controller in time for Controller to meet its own 72-hour reporting deadline.
      - Host agrees to disclose to Customer any breach of the security of its systems within thirty days.
      - Should Vendor become aware that Personal Information has been accessed by an unauthorized person, it shall so notify Customer forthwith.
      - "Breach notification period: 48 hours from Provider's becoming aware of the incident."
      - The Supplier shall escalate any Data Loss Event to the Buyer without delay and provide further details in phases as they become available.
      - Each party shall tell the other within three days of any security incident involving the Shared Personal Data.
      - If our systems are hacked and your records are affected, you will hear from us no later than the next working day.
      - Provider's report of a Personal Data Breach must reach Customer within 72 hours and state its nature, likely consequences and the measures taken.
    near_misses:
      - "\"Personal Data Breach\" means a breach of security leading to the accidental or unlawful destruction, loss or disclosure of Personal Data."
      - Either party may terminate if the other fails to cure a material breach within 30 days of notice.
      - Provider's notification of a Security Incident is not an admission of fault.
      - Customer must notify Provider promptly of any unauthorised use of its passwords.
      - Vendor has no obligation to report unsuccessful attacks such as pings and port scans.
      - The Controller alone decides whether to notify the supervisory authority and the data subjects.
      - Processor shall notify Controller within five days of receiving a request from a data subject.
      - Supplier shall maintain measures designed to prevent security incidents.
      - Provider's liability for a data breach shall not exceed three times the annual fees.
      - Processor will give 30 days' notice of a new Sub-processor.
      - We are not required to tell you about incidents that do not affect your data.
      - The indemnified party shall give prompt notice of any claim.

  sub-processors:
    clauses:
      - The Processor shall not engage another processor without the Controller's prior specific written authorisation.
      - We use other companies to help us process your data, and will tell you 30 days before we add a new one.
      - Customer gives Vendor a general authorisation to appoint Sub-processors, subject to notice and a right to object.
      - Provider may engage subprocessors at its discretion and without notice to Customer.
      - Without Party A's consent, Party B shall not sub-entrust the processing of personal information to any other person.
      - Supplier shall inform the Customer of any intended addition or replacement of sub-processors, giving the Customer the opportunity to object.
      - Customer may object to a new Subprocessor on reasonable data protection grounds within ten days of being notified.
      - The Contractor may subcontract the hosting of Agency Data only with the Agency's written approval.
      - Company will keep a list of its subprocessors online and will notify subscribers to that list before any change.
      - Client agrees that Service Provider may use its Affiliates and third-party vendors to process Client Personal Data.
      - The data importer shall not sub-contract any of its processing activities without the prior written consent of the data exporter.
      - The Controller approves the sub-processors named in Annex III, and any others require fourteen days' advance notice.
      - We may hire outside providers, such as cloud hosts and email services, to handle personal data for us.
      - No third party may be given Personal Data to process on the Supplier's behalf unless the Buyer has agreed beforehand.
      - If the parties cannot resolve an objection to a proposed Sub-processor, Customer may terminate the affected Services.
      - Business Associate may delegate functions involving PHI to subcontractors that agree in writing to the same restrictions.
      - Processor may continue to use those Subprocessors already engaged at the date of this Addendum and shall give prior written notice of any new appointment.
      - Vendor is free to change its downstream processors at any time.
      - Before a further processor starts work on the Data, the Processor must tell the Controller its name, location and task.
      - The Data Intermediary may outsource the processing only after obtaining the Organisation's permission.
      - You consent to our use of the sub-processors on our website, which we may update from time to time.
      - Onward subcontracting of the processing is allowed provided that the Client is informed in advance and a written contract imposes equivalent obligations.
      - Operator shall notify the School at least sixty days before it lets a new service provider handle student data.
      - Provider shall be entitled to involve subcontractors in the processing of Customer Data and shall remain liable for their acts.
      - The appointment of any Sub-Processor is conditional on the Customer's not having objected within the notice period.
    near_misses:
      - "\"Sub-processor\" means any third party engaged by the Processor to process Personal Data."
      - Neither party may assign this Agreement without the other's consent.
      - Customer may allow its contractors to use the Service on its behalf.
      - Customer is the controller and Provider is the processor of Customer Personal Data.
      - Third-party applications that Customer chooses to enable are not Provider's Sub-processors.
      - The Builder may subcontract the electrical works.
      - Data subjects have the right to object to processing for direct marketing.
      - Payments are handled by a third-party payment processor under its own terms.
      - The Processor shall maintain a record of its processing activities.
      - Licensee may not sublicense the Software.
      - The Controller may appoint an independent auditor.
      - Provider's total liability includes that of its Affiliates and Sub-processors.

  transfers:
    clauses:
      - The Processor shall not transfer Personal Data outside the European Economic Area without the Controller's prior written consent.
      - Your data stays in the region that you choose.
      - Customer agrees that Vendor may store and process Customer Data in the United States or any other country in which Vendor or its subprocessors have facilities.
      - The Standard Contractual Clauses (Module Two) are incorporated by reference and apply to every Restricted Transfer.
      - Party B shall store the personal information within mainland China and shall not provide it overseas without passing the required security assessment.
      - Any export of Protected Data from the United Kingdom shall be made under the International Data Transfer Agreement or an adequacy regulation.
      - We may move your information to servers anywhere in the world.
      - Supplier shall host all Client Data in Australia and shall not allow it to be accessed from abroad.
      - Transfers to a third country shall take place only where appropriate safeguards under Article 46 of the GDPR are in place.
      - Provider relies on its certification under the Data Privacy Framework to receive Personal Data from the EU.
      - The Data Intermediary shall not send personal data out of Singapore unless the recipient is bound to provide a comparable standard of protection.
      - Company's Binding Corporate Rules govern transfers of Personal Data among its group companies in different countries.
      - Agency Data must remain within the continental United States at all times.
      - If the transfer mechanism is held invalid, the parties shall promptly adopt an alternative lawful means for cross-border transfers.
      - By using the service you consent to your data being sent to countries whose privacy laws differ from yours.
      - The parties shall enter into the SCCs before any Personal Data leaves the EEA or Switzerland.
      - Offshore processing of the Bank's information is prohibited unless approved in writing.
      - "Data location: Frankfurt and Dublin only."
      - Processor may carry out international transfers as needed to provide the Services, provided that it ensures an adequate level of protection.
      - For transfers subject to UK law, the EU Clauses apply as amended by the UK Addendum.
      - Support staff in India and the Philippines may access Customer Personal Data remotely.
      - The contractually agreed processing shall be carried out exclusively in a Member State of the European Union.
      - Vendor will not relocate the hosted records to a data centre in another jurisdiction without ninety days' notice.
      - Service Provider may disclose personal information to overseas recipients if it takes reasonable steps to ensure that they comply with the privacy principles.
      - Onward transfers to a non-adequate country require model clauses and a transfer risk assessment.
    near_misses:
      - "\"Standard Contractual Clauses\" means the clauses annexed to the European Commission's implementing decision."
      - Neither party may transfer its rights under this Agreement without consent.
      - Fees shall be paid by wire transfer.
      - Customer shall not export the Software to any embargoed country.
      - Data transfer above 5 TB a month is charged at the overage rate.
      - Provider shall encrypt Personal Data in transit.
      - Customer may export its data in CSV format.
      - This Addendum is governed by the laws of Ireland.
      - The Supplier is a company incorporated in the United States with offices in several countries.
      - Distributor shall not sell the Products outside the Territory.
      - The employees will transfer to the new supplier under the Transfer Regulations.
      - "\"Data Protection Laws\" means the privacy laws of the European Union, the United Kingdom and Switzerland."

  data-subject-requests:
    clauses:
      - The Processor shall assist the Controller by appropriate technical and organisational measures in responding to requests to exercise data subjects' rights.
      - If one of your customers asks us for their data, we'll pass the request to you and help you answer it.
      - Vendor will promptly forward to Customer any request from an individual to access, correct or delete Personal Data.
      - Supplier shall notify the Customer within three Business Days of receiving a Data Subject Access Request and shall not respond except on instruction.
      - Party B shall cooperate with Party A in handling individuals' requests to consult, copy, correct or delete their personal information.
      - Service Provider shall enable Business to comply with verifiable consumer requests under the CCPA.
      - Business Associate shall make PHI available so that Covered Entity can meet an individual's request for access or amendment.
      - Provider gives Customer self-service tools to retrieve, rectify, restrict and erase a person's data, and will help further where those are not enough.
      - Company shall redirect any data subject who contacts it to Subscriber and give reasonable support with the reply.
      - The Data Intermediary shall supply whatever the Organisation needs to deal with an access or correction request.
      - At Client's direction, Contractor shall erase or port the records of a named individual within ten days.
      - The data importer shall promptly inform the data exporter of any request it has received from a data subject.
      - We will help you to honour people's privacy rights, including opt-outs and objections.
      - Processor shall provide full cooperation in relation to any complaint or request made by a person whose data is processed.
      - Where a parent asks to see a pupil's records, Operator shall refer the parent to the School and furnish the records to the School.
      - Taking into account the nature of the processing, Vendor shall aid Customer in fulfilling its obligations under Chapter III of the GDPR.
      - Requests from Data Principals received by the Processor shall be relayed to the Data Fiduciary without delay.
      - Supplier must, at no extra charge, locate and extract the Personal Data needed to answer a subject access request.
      - To the extent that Customer cannot itself address a Data Subject Request, Provider shall use commercially reasonable efforts to assist.
      - If an individual withdraws consent, the Processor shall on the Controller's notice stop processing that individual's data.
      - Host will tell Client about any end user's demand to be forgotten and act on Client's decision.
      - The Processor shall support the Controller in safeguarding the rights of the persons concerned, in particular to information, rectification and portability.
      - Vendor shall not answer a consumer's privacy request itself but shall send it to Customer within five days.
      - Assistance with individuals' rights requests will be given by Provider at Customer's reasonable expense.
      - The Contractor shall keep the Buyer informed of, and help it to resolve, enquiries from members of the public about their own data.
    near_misses:
      - "\"Data Subject\" means the identified or identifiable person to whom Personal Data relates."
      - Customer alone is responsible for answering data subjects, and Provider has no duty to assist.
      - The data subjects are Customer's employees, contractors and end users.
      - Provider shall respond to support requests within one business day.
      - Controller shall give data subjects a privacy notice.
      - Processor shall notify Controller of any request from a law enforcement agency.
      - On Customer's request, Vendor will provide its latest audit report.
      - Supplier shall assist with data protection impact assessments.
      - Data subjects may enforce these Clauses as third-party beneficiaries.
      - We do not handle privacy requests from your users.
      - Customer may request changes to the Services in writing.
      - Each party reserves all rights not expressly granted.

  impact-assessments:
    clauses:
      - The Processor shall provide reasonable assistance with data protection impact assessments and prior consultations with supervisory authorities.
      - If you need to do a privacy risk assessment, we'll give you the information you need.
      - Vendor will help Customer to comply with Articles 35 and 36 of the GDPR.
      - Supplier shall contribute to any DPIA that the Customer carries out before the processing begins.
      - Party B shall cooperate with Party A in conducting the personal information protection impact assessment.
      - Provider shall furnish the information necessary for Customer to conduct and document data protection assessments.
      - On request, Company will support Subscriber in consulting the Information Commissioner about high-risk processing.
      - The Contractor shall assist the Buyer in preparing a systematic description of the processing and an assessment of its risks.
      - Service Provider shall cooperate in Business's risk assessments and cybersecurity audits required by privacy regulations.
      - Taking into account the information available to it, Processor shall aid Controller in assessing the impact of the envisaged processing.
      - We will answer your reasonable questions for a privacy impact assessment.
      - Where Client must seek a regulator's opinion before processing, Vendor shall take part in that consultation.
      - The Data Intermediary shall give input to the Organisation's privacy impact analysis.
      - Supplier will, at the Customer's cost, provide documentation to enable the Customer to complete its DPIAs.
      - The data importer shall help the data exporter to carry out a transfer impact assessment.
      - Assistance with impact assessments and with dealings with data protection authorities shall be given promptly by the Processor.
      - Operator agrees to participate in the School's PIA and to implement the agreed mitigations.
      - If Processor believes that the processing is likely to result in a high risk, it shall say so and assist with the assessment that follows.
      - Provider shall make its experts available for Customer's evaluation of the privacy risks of new features.
      - The Processor shall support the Controller in meeting the obligations in Articles 32 to 36, including prior consultation.
      - Host must supply such details of its systems as Client needs for any legally required impact study on personal data.
      - Vendor shall reasonably cooperate with Customer's consultations with any Supervisory Authority.
      - Before launch, the Supplier shall work with the Customer to complete a data protection impact assessment.
      - Company's help extends to privacy assessments that Applicable Law requires Customer to perform.
      - The Processor will lend the Controller all due support with its risk analysis and any advance approach to the regulator.
    near_misses:
      - The Controller is solely responsible for deciding whether an impact assessment is required.
      - Provider has no obligation to assist with Customer's impact assessments.
      - "\"Supervisory Authority\" means an independent public authority established under the GDPR."
      - The Contractor shall obtain an environmental impact assessment for the site.
      - Supplier shall assess the impact of each change request on the Charges.
      - Processor shall assist Controller in responding to data subjects.
      - The competent supervisory authority is the Irish Data Protection Commission.
      - Customer shall pay all taxes and assessments.
      - Vendor offers consultation services at its daily rates.
      - The parties shall consult before making any announcement.
      - Customer shall give Provider reasonable assistance with the installation.
      - Maintenance will be scheduled to minimise the impact on Users.

  government-requests:
    clauses:
      - If a law enforcement agency demands Customer Data, Provider will try to redirect it to Customer and will give Customer prompt notice unless legally prohibited.
      - We'll let you know if the police or a court ask for your data, unless the law forbids us to.
      - The data importer shall notify the data exporter if it receives a legally binding request from a public authority for disclosure of personal data.
      - Vendor shall challenge any government order for Personal Data that it has reasonable grounds to consider unlawful.
      - Where a judicial or administrative organ requires Party B to provide the personal information, Party B shall inform Party A immediately.
      - Supplier shall not hand Protected Data to any authority without first consulting the Customer, where the law allows.
      - On receipt of a subpoena or warrant for Subscriber Content, Company will notify Subscriber so that it can seek a protective order.
      - Processor shall disclose only the minimum Personal Data needed to comply with a compulsory order and shall tell Controller what it disclosed.
      - The Contractor shall refer all official demands for Agency Data to the Agency.
      - If it is barred from telling Customer about a national security request, Provider shall use its best efforts to obtain a waiver.
      - Service Provider will not give any government voluntary access to Client Data, and will report any attempt to obtain it.
      - The Processor shall inform the Controller without delay of any search, seizure or other official measure affecting the data.
      - We push back on overbroad government requests and give you a chance to object before we respond.
      - Before complying with legal process that seeks Customer Personal Data, Vendor shall give Customer at least seven days' notice.
      - The Data Intermediary shall alert the Organisation to any request by a foreign authority for the personal data.
      - Host shall review the legality of each disclosure order and exhaust available appeals before producing Client's records.
      - Operator shall advise the School in advance of any compelled release of student data to investigators.
      - Supplier must promptly send the Buyer a copy of any regulator's or court's demand to see the Buyer's data.
      - Provider will resist requests by intelligence services for bulk access to Personal Data and notify Customer of them.
      - If the law compels the Processor to disclose the Personal Data, it shall inform the Controller of that requirement beforehand.
      - Customer will be told of any third-party legal demand for its content, so that it may contest the demand.
      - Company shall publish, and supply to Customer, regular reports of the requests for data that it has received from public bodies.
      - The Bank shall be notified at once if any state agency seeks access to its information held by the Service Provider.
      - Business Associate shall notify Covered Entity before responding to a court order for PHI.
      - When an authority asks us for your records, our first step is to tell it to ask you.
    near_misses:
      - We may disclose your data to law enforcement without notice to you.
      - Provider may report unlawful content to the authorities.
      - Each party shall obtain the government approvals that it needs to perform.
      - Processor shall forward requests from data subjects to Controller.
      - Neither party is liable for delay caused by acts of government.
      - Government customers receive only the rights granted to all other customers.
      - The Controller shall notify the supervisory authority of a breach where required.
      - Customer shall reimburse Vendor's costs of responding to subpoenas in Customer's litigation.
      - Either party may seek a court order to stop a breach.
      - Vendor has no duty to contest or to tell Customer of any legal demand.
      - The signatory has authority to bind the Processor.
      - Supplier shall comply with all applicable laws and regulations.

  data-audit:
    clauses:
      - The Processor shall make available all information necessary to demonstrate compliance and shall allow for and contribute to audits, including inspections, conducted by the Controller.
      - Once a year you can ask for our latest SOC 2 report, and we'll send it.
      - Customer may, on thirty days' notice, audit Vendor's compliance with this Addendum.
      - The Supplier shall give the Customer and its auditors access to the premises, systems and records used to process the Protected Data.
      - Party A has the right to supervise and inspect Party B's personal information processing activities.
      - On request, Provider will furnish a summary of its most recent independent penetration test and its ISO 27001 certificate.
      - Client or an independent assessor that it appoints may carry out an on-site review of Service Provider's security controls.
      - Business Associate shall make its internal practices, books and records relating to PHI available to Covered Entity for review.
      - Company will complete Subscriber's reasonable security questionnaires no more than once in twelve months.
      - The data importer shall submit its data processing facilities for audit at the request of the data exporter.
      - Customer is entitled to take reasonable and appropriate steps, including assessments and scans, to verify that Vendor uses Personal Information properly.
      - You may come and check how we look after your data.
      - The Bank and its regulators shall have unrestricted rights to examine the outsourced data processing.
      - Where the audit reports do not give enough assurance, Controller may conduct its own inspection at its own cost.
      - The Contractor shall permit the Agency to test the safeguards applied to Agency Data.
      - Processor shall engage an external auditor each year to verify its security measures and shall share the report with Controller.
      - After a Security Incident, Customer may have a forensic firm inspect Provider's affected systems.
      - The Controller may satisfy itself of the Processor's technical and organisational measures by spot checks during business hours.
      - Supplier must cooperate with any privacy compliance review that the Buyer undertakes.
      - Operator shall open its data handling to the School's scrutiny on ten days' notice.
      - Evidence of compliance with these data protection terms, including third-party attestations, shall be provided to Customer when it asks.
      - Customer's right of audit under Article 28(3)(h) may be exercised once per calendar year.
      - The Organisation may enter the Data Intermediary's facilities to confirm that personal data is being protected as agreed.
      - Host will let Customer run vulnerability assessments against the hosted environment.
      - Vendor grants Customer the right to monitor and verify its adherence to the Security Exhibit.
    near_misses:
      - Provider may audit Customer's use of the Service to verify the number of Users.
      - Customer has no right to audit or inspect Provider's facilities or systems.
      - Licensor may examine Licensee's books to verify royalties.
      - The Service keeps an audit log of administrator actions.
      - We do not allow customers to visit our data centres.
      - Customer shall not perform penetration tests on the Service.
      - Each party shall deliver audited financial statements annually.
      - Buyer may inspect the Goods on delivery.
      - Confidential Information may be disclosed to a party's auditors and lawyers.
      - The Processor shall comply with Data Protection Laws.
      - Vendor may monitor Customer's compliance with the Acceptable Use Policy.
      - Supplier shall send a monthly report of support tickets.

  return-and-deletion:
    clauses:
      - At the Controller's choice, the Processor shall delete or return all Personal Data after the end of the provision of the Services.
      - When you close your account, we erase your data within 30 days.
      - For sixty days after termination, Vendor will make Customer Data available for export, and will then delete it.
      - On expiry, the Supplier shall hand back the Client Data in a commonly used format and securely wipe all copies.
      - Where the entrustment contract ends, Party B shall return the personal information to Party A or delete it, and shall not retain it.
      - Business Associate shall, on termination, return or destroy all PHI that it still maintains.
      - You can download everything you have stored with us for up to three months after your subscription ends.
      - Provider shall purge Subscriber Content from its production systems within 30 days, and from backups within 90 days, of the end of the Term.
      - The Contractor shall certify in writing that all Agency Data has been destroyed once the Contract is over.
      - Upon Customer's request at any time, Company will promptly deliver a complete copy of Customer's data and remove it from its servers.
      - The Data Intermediary shall cease to retain the personal data as soon as it is no longer needed for the Services.
      - Following termination, Host will give Client a database dump free of charge.
      - All Personal Data shall be irretrievably erased by the Processor on completion of the work, unless the law requires its storage.
      - Service Provider must dispose of the Personal Information when the engagement finishes and confirm that it has done so.
      - Customer may retrieve its content during a 45-day period after expiration, after which Provider shall destroy it.
      - Once the contract is at an end, we will give your records back and keep no copy.
      - The data importer shall, at the end of the processing, delete all personal data processed on behalf of the data exporter and certify the deletion.
      - Operator shall transfer the student data to the School or its new provider and then sanitise its storage media.
      - Within ten Business Days of the Termination Date the Supplier shall deliver up or, if so directed, put beyond use all Protected Data.
      - Licensor will delete Licensee's tenant and its contents no later than 180 days after the subscription lapses.
      - After the Agreement ends, Customer Personal Data will be deleted or anonymised in accordance with Customer's instruction.
      - The Processor has no right of retention and shall surrender all data carriers and documents on termination.
      - On exit, Vendor shall migrate the Bank's data back to the Bank and render any remaining copies unreadable.
      - If you cancel, we'll send you an archive of your files and then remove them for good.
      - Termination obliges Provider to restore the Customer Data to Customer and expunge it from Provider's systems.
    near_misses:
      - Provider has no obligation to keep or return Customer Data after termination.
      - We may keep your data for as long as we like after you close your account.
      - On termination Customer shall stop using the Service and delete all copies of the Software.
      - Processor shall help Controller to respond to requests for erasure.
      - Provider shall protect Personal Data against accidental destruction or loss.
      - We may delete content that violates our policies.
      - Customer shall return the Equipment at the end of the rental period.
      - Vendor may retain Aggregated Data indefinitely.
      - Provider is not liable for data that Customer's Users delete.
      - This Addendum ends automatically when the Agreement ends.
      - Supplier shall back up the Customer Data every night.
      - Each party shall file its own tax returns.

other:
  - This Addendum forms part of the Agreement between the Controller and the Processor.
  - Terms not defined here have the meanings given in the GDPR.
  - "\"Personal Data\" means any information relating to an identified or identifiable natural person."
  - "\"Controller\" means the entity that determines the purposes and means of processing."
  - The parties agree that Customer is the controller and Vendor is the processor.
  - Annex I describes the categories of data and the nature of the processing.
  - The processing consists of collection, storage, retrieval and analysis.
  - No special categories of data are expected to be processed.
  - The frequency of the processing is continuous.
  - Customer is responsible for the lawfulness of the data that it provides.
  - Each party shall comply with the Data Protection Laws that apply to it.
  - If this Addendum conflicts with the Agreement, this Addendum prevails.
  - The Processor's data protection officer can be reached at the address in Annex I.
  - Customer enters into this Addendum for itself and its Authorised Affiliates.
  - The Processor shall keep a record of the categories of processing that it carries out.
  - This Addendum replaces any earlier data processing terms between the parties.
  - The annexes are an integral part of these Clauses.
  - Should a provision be invalid, the others are unaffected.
  - Notices under this Addendum shall be sent by email to the contacts named below.
  - The parties have caused this Addendum to be signed by their authorised representatives.
  - The Company wishes to obtain services that involve the processing of personal data.
  - The parties wish to lay down their rights and obligations.
  - Contact person's name, position and contact details are set out on the signature page.
  - Customer shall not submit health or payment card data to the Service.
  - Headings do not affect interpretation.
  - This Addendum may be executed in counterparts.
  - References to writing include email.
  - The types of personal data are names, email addresses, job titles and IP addresses.
  - Each party bears its own costs of negotiating this Addendum.
  - This page explains how we work with you on privacy.
  - The Controller warrants that it has a lawful basis for the processing.
  - The Processor has appointed a representative in the Union.
  - Except as changed here, the Agreement remains in full force.
  - The English version prevails over any translation.
  - A delay in exercising a right does not waive it.
  - Nothing here creates a partnership or joint controllership.
  - "\"Services\" means the services described in the Main Agreement."
  - The Controller shall keep the Personal Data accurate and up to date.
  - Words in the singular include the plural.
  - These Clauses shall be read in the light of the Regulation.
