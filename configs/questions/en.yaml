# Ways of asking about each subject of subjects.yaml, one a line. Model-written.
# `other` has questions that must go to ordinary search: other subjects, and details of these ones.
contract-type: |
  Is this an NDA, a licence or something else?
  What kind of contract is this?
  What type of agreement is it?
  What sort of document am I looking at?
  Contract type
  How would you classify this agreement?
  Which category of contract does it fall in?
  What is the nature of this agreement?
  What form of deal is this?
parties: |
  Who are the parties?
  Who are the parties to this agreement?
  Who is the contract between?
  Who is the other party?
  Who is on the other side?
  Who did we sign this with?
  Who are we contracting with?
  Which companies entered into the agreement?
  Name the contracting entities.
  Counterparty name
  What is the counterparty's full legal name?
  Which legal entity is the supplier?
  Who is the customer?
  Who is the vendor under this contract?
  Who is the landlord?
  Who is the licensee?
  Which of our entities is a party?
  List the signatories to the deal.
  With whom was the agreement made?
  Parties
agreement-date: |
  When was the contract signed?
  When was this agreement made?
  What is the date of the agreement?
  What date does the contract bear?
  On what day was it executed?
  When did we enter into it?
  Signing date
  Date of execution
  As of when is the document dated?
  When did the parties conclude the deal?
  How is the agreement dated?
  Contract date
effective-date: |
  When does the agreement start?
  When does the contract take effect?
  When did it come into force?
  From what date is it effective?
  Effective date
  Commencement date
  What is the start date?
  When does the term begin?
  On which day does the agreement become binding?
  From when are we bound?
  When does the lease commence?
  Since when has this been in effect?
  When does it kick in?
  Give me the contract's effective date.
initial-term: |
  How long is the initial term?
  How long does the contract last?
  What is the term of the agreement?
  What is the duration of the contract?
  For how many years does it run?
  How long are we locked in?
  How long are we committed for?
  Contract length
  Initial term
  What is the length of the first term?
  For what period is the agreement in force?
  How many months is the deal for?
  How long is the lease?
  What is the minimum term?
  How long is the subscription term?
  Is the agreement for a fixed term or perpetual?
expiry-date: |
  When does the contract expire?
  When does the agreement end?
  What is the end date?
  Expiration date
  Expiry
  When does it run out?
  Until when is the contract in force?
  When is the initial term over?
  What is the last day of the term?
  When is the contract up?
  On which day does the lease expire?
  Through what date does the agreement run?
  When will this deal lapse?
  Give me the date of expiry of the first term.
  When does the current term finish?
renewal: |
  Does the contract renew automatically?
  Is there an automatic renewal?
  Is it evergreen?
  Does it roll over at the end of the term?
  Will the agreement auto-renew?
  Auto-renewal
  Does the term extend by itself if nobody does anything?
  What happens when the initial term ends?
  How does the agreement renew?
  Can the contract be renewed?
  Is there an option to extend the term?
  Do we have a right to renew?
  Is there a renewal clause?
  Does it carry on after the first term?
  Is the subscription tacitly renewed?
renewal-term: |
  How long is each renewal?
  For how long does the contract renew?
  What is the length of a renewal period?
  Renewal term
  By how many years is the term extended on renewal?
  How long does it roll over for?
  What further periods follow the initial term?
  If it renews, how long are we bound again?
  What is the extension period?
  How long are the successive terms?
  State the period for which the agreement is renewed, whether automatically or at one party's option.
  Duration of any extension once the first term has expired
renewal-notice: |
  How much notice is needed to prevent renewal?
  What is the non-renewal notice period?
  How far ahead must we say that we will not renew?
  By when do we have to give notice of non-renewal?
  What is the deadline to opt out of the automatic renewal?
  When is the last day to cancel before it rolls over?
  How do we stop the contract from renewing?
  Notice to avoid auto-renewal
  How many days before expiry must we tell them that we are not continuing?
  What is the cancellation window before the renewal date?
  What notice ends the agreement at the end of its current term?
  What is the notice deadline?
  How early do we need to notify them if we don't want another year?
  What period of notice must be given so that the term is not extended?
  Latest date for a notice not to renew
  How much warning is required to block the next renewal term?
termination-for-convenience: |
  Can we terminate without cause?
  Is there a right to terminate for convenience?
  May the supplier end the contract for any reason?
  Can we walk away early?
  Can either side cancel at any time?
  Can we get out of the contract before the term ends?
  Is there a break clause?
  Termination for convenience
  Can the customer exit without giving a reason?
  Is the agreement terminable at will?
  Do we have a no-fault termination right?
  Can the other party simply give notice and leave?
  Is early termination allowed?
  May the agreement be ended merely by notice and the lapse of a waiting period, with no breach?
  Who can terminate without cause?
  Can they drop us whenever they like?
  Are we free to cancel if we no longer need the service?
termination-notice: |
  How much notice must we give to terminate for convenience?
  What is the notice period for termination?
  How many days' notice to cancel without cause?
  How much notice is needed to end the agreement early?
  Termination notice period
  How far in advance must they tell us before terminating?
  What notice do we have to give to get out?
  How long is the notice for a termination at will?
  How much warning do we get if they cancel?
  What notice is required to exercise the break right?
termination-for-breach: |
  Can we terminate for breach?
  May a party terminate for cause?
  Can they end the contract if we default?
  Is there a right to terminate for material breach?
  Termination for cause
  Can we cancel if the supplier fails to perform?
  How long is the cure period?
  How many days do we have to remedy a breach before they can terminate?
  Do we get a chance to fix a default before termination?
  What happens if a party materially breaches the agreement?
  Can the agreement be ended when the other side breaks it?
  Is there a grace period to cure?
termination-for-insolvency: |
  May we end the deal if the other side files for bankruptcy protection?
  Can we get out if a receiver is appointed?
  Can we terminate if they go bankrupt?
  Is insolvency a ground for termination?
  What happens if a party becomes insolvent?
  Does bankruptcy end the agreement?
  Can they cancel if we go into liquidation or administration?
  Is there an insolvency termination right?
  What if the supplier goes bust?
post-termination: |
  What must we do after the contract ends?
  Are there any post-termination obligations?
  Does the supplier have to help with transition on exit?
  Is there a wind-down period?
  What services continue after termination?
  Transition assistance
  Can we sell off the remaining inventory after expiry?
  Does either party owe the other anything once the agreement has terminated or expired?
  What are the consequences of termination?
  Is there exit support or a handover?
  Is there a last-time buy right when the agreement ends?
  Do duties such as continued supply, payments or transfers of rights outlast the end of the contract?
  Post-termination services
  Must they buy back stock on termination?
payment-terms: |
  What are the payment terms?
  When must invoices be paid?
  How long do we have to pay an invoice?
  Within how many days is payment due?
  Is it net 30?
  What is the credit period?
  How soon must the customer pay after being billed?
  When do we get paid?
  Payment terms
  When are invoices due?
  How many days to settle a bill?
  What is the time limit for payment?
  How quickly do they have to pay us?
late-payment: |
  Is there a surcharge when payment is overdue?
  What is the late payment interest rate?
  Is there interest on overdue invoices?
  What happens if we pay late?
  Can they charge a late fee?
  Do overdue amounts bear interest?
  Default interest
  What is the penalty for paying an invoice late?
  At what rate does interest accrue on unpaid sums?
  Is there a finance charge on past-due balances?
  How much extra do we owe if we miss a due date?
  Late charges
  What interest applies to arrears?
price-restrictions: |
  Can the supplier raise its prices?
  Is there a cap on price increases?
  By how much can the fees go up?
  Are the prices fixed?
  Is there a price freeze or price protection?
  Can they put the price up during the term?
  Is a party limited in changing what it charges?
  Price increase limits
  Are fee rises tied to inflation or CPI?
  What is the maximum annual uplift?
  Does the agreement constrain either side from increasing or cutting the prices of its goods or services?
  Are we barred from discounting or lowering prices?
  Is there a price escalation clause?
  Can the fees be increased on renewal?
most-favoured-nation: |
  Is there a most favoured nation clause?
  Do we get most favored customer pricing?
  MFN
  Is there an MFN?
  Must they give us their best price?
  If another customer gets a better deal, do we get it too?
  Is there a price parity promise?
  Are we guaranteed terms no worse than anyone else's?
  Do we have to match the lower prices that we offer to others?
  Where more favourable terms are granted to a third party, must the same be extended to the buyer or licensee?
  Best pricing guarantee
  Can they sell more cheaply to other customers without lowering our price?
minimum-commitment: |
  Is there a lower limit on our orders?
  Do we have to spend a set amount with them?
  Is there a minimum purchase commitment?
  Do we have to buy a minimum quantity?
  What is the minimum order?
  Is there a take-or-pay obligation?
  Is there a minimum annual spend?
  Are we committed to any volume?
  Minimum commitment
  How many units must the distributor purchase each year?
  Are there minimum royalties or guaranteed payments?
  Must one side order at least a set amount of goods or services from the other in each period?
  Is there a sales quota that we have to reach?
  What is the least that we have to buy?
volume-restriction: |
  Are there usage limits?
  What happens if we exceed the agreed volume?
  Are there overage charges?
  Do we pay more if our usage goes over a threshold?
  Is there a ceiling on how much we can use or order?
  Volume restriction
  Is approval needed to go beyond the allotted quantity?
  Does going past a set level of use trigger higher fees or a need for consent?
  Is consumption capped?
  What do we owe for excess use?
revenue-sharing: |
  Is there a revenue share?
  Do we have to share profits?
  Are royalties payable on sales?
  What is the royalty rate?
  What percentage of revenue goes to the other party?
  How are the profits split?
  Do they get a cut of our sales?
  Profit sharing
  Is a commission owed on net receipts?
  Must one side hand over part of what it earns from the products, technology or services?
  Does the licensor participate in our income?
exclusivity: |
  Is the agreement exclusive?
  Is there an exclusivity clause?
  Do we have to buy only from them?
  Are we their sole supplier?
  Can we use other vendors?
  Is the distributor appointed exclusively?
  Do we have exclusive rights in the territory?
  Exclusive dealing
  Is the licence exclusive?
  Must we source all of our requirements from the supplier?
  Can they appoint other resellers or sell to third parties?
  Has either side promised to work only with the other, and not to license, sell to or collaborate with anybody else?
  Are we tied to a single source?
  Is there any exclusivity obligation, during or after the term?
non-compete: |
  Is there a non-compete?
  Are we restricted from competing?
  Can we sell competing products?
  Can the supplier work for our competitors?
  Does the contract contain a covenant not to compete?
  Non-competition
  How long does the non-compete last?
  Are we barred from any market, region or line of business?
  Is there a restraint of trade?
  May they set up a rival business?
  Is either side kept from competing with the other, or from doing business in some geography, field or sector?
  Are there restrictive covenants on competition?
  Must we stay out of their market?
restriction-exceptions: |
  Are there exceptions to the non-compete?
  What is carved out of the exclusivity?
  Are there carve-outs from the restrictive covenants?
  When does the non-competition clause not apply?
  Which activities are still allowed despite the exclusivity?
  Exceptions to competitive restrictions
  Is anything exempt from the ban on competing or on soliciting customers?
  Exclusions from the non-compete, exclusivity and non-solicit undertakings
  What competing business is permitted notwithstanding the restrictions?
customer-non-solicitation: |
  Can we approach their customers?
  Is there a non-solicit of customers?
  Are we barred from poaching clients?
  May the reseller go after our accounts?
  Customer non-solicitation
  Is a party forbidden to entice away the other's customers, suppliers or business partners?
  Can they deal directly with our clients after the contract ends?
  Is there a ban on diverting business or customers?
  Are we prevented from contacting or contracting with their customers, during the term or afterwards?
  Is there a non-circumvention clause for clients?
employee-non-solicitation: |
  Can we hire their staff?
  Is there a no-poach clause?
  Is there a non-solicit of employees?
  Are we barred from recruiting their people?
  Can they poach our engineers?
  No-hire
  Employee non-solicitation
  How long must we refrain from soliciting their personnel?
  May we offer a job to one of the supplier's consultants?
  Is either side prohibited from enticing away or employing the other's workers or contractors, during the term or afterwards?
  Is there a non-solicitation clause?
  The recipient must not solicit the discloser's representatives.
non-disparagement: |
  Is there a non-disparagement clause?
  Can we criticise them in public?
  Are we forbidden to say negative things about the other party?
  Must they avoid harming our reputation?
  Non-disparagement
  Is bad-mouthing prohibited?
  Has a party undertaken not to make derogatory or disparaging statements?
  May we post a bad review of the supplier?
first-refusal: |
  Is there a right of first refusal?
  Do we have a ROFR?
  Is there a right of first offer?
  Do they have to offer it to us first?
  Does anyone have a right of first negotiation?
  ROFO or ROFN
  Can we match a third party's offer?
  Are there pre-emption rights?
  Does one side get the first chance to buy, license or distribute shares, assets, products or technology before others?
  Do they get first dibs on new products?
assignment: |
  Can we assign the agreement?
  Is consent needed to assign?
  Is there an anti-assignment clause?
  Can the contract be transferred to someone else?
  May they assign their rights without asking us?
  Is the agreement assignable?
  Assignment
  Do we need their approval to novate the contract?
  Can we hand the contract over to a third party?
  What are the restrictions on assignment?
  Must the other side agree, or be told, before the agreement passes to another company?
  Can the supplier transfer its obligations?
  Are we prohibited from assigning?
change-of-control: |
  May the supplier cancel if we are taken over by another company?
  Is there a change of control clause?
  What happens if we are acquired?
  Can they terminate if our company is sold?
  Do we need consent for a merger?
  Does a takeover trigger anything?
  Must we notify them of a change in ownership?
  Change in control
  Will a sale of our shares affect the contract?
  Can we terminate if the supplier is bought by someone else?
  If a party merges, sells substantially all of its assets or gets a new majority owner, may the other end the agreement or must it consent?
  Is the deal affected by an M&A transaction?
  Are there change-of-ownership provisions?
ip-assignment: |
  Who will own the software that they develop for us?
  Does the code that the contractor writes belong to us?
  Who keeps the copyright in the designs?
  Who owns the intellectual property created under the contract?
  Do we own the deliverables?
  Is IP assigned to the customer?
  Who owns the work product?
  Is it work made for hire?
  IP ownership
  Do inventions and improvements pass to the other party?
  Does the developer transfer its copyright to us?
  Who gets the rights in what is developed?
  Does ownership of patents or other intellectual property made by one side vest in the other, at once or when some event occurs?
  Do we have to assign our IP to them?
  Who owns the foreground IP?
joint-ip: |
  Is any IP jointly owned?
  Is there joint ownership of intellectual property?
  Do we co-own the inventions?
  Who owns what we develop together?
  Joint IP
  Are patents shared between the parties?
  Does the agreement provide for intellectual property to be held in common by both sides?
  Will the results belong to both of us?
licence: |
  Is a licence granted?
  What license do we get?
  Does the agreement grant any licence?
  License grant
  What rights to use the software are we given?
  Do we license anything to them?
  What is the scope of the licence?
  Does one side give the other permission to use its technology, content or trademarks?
  Are we licensed to use their IP?
  Is there a grant of rights from the licensor to the licensee?
licence-transfer: |
  Is the licence transferable?
  Can we transfer the license to someone else?
  Is the license non-transferable?
  Can we sublicense?
  May the licensee assign its licence?
  Is the licence personal to us?
  Non-transferable licence
  Are there limits on passing the licensed rights on to third parties?
  Is sublicensing prohibited?
  Does the agreement restrict the licensee from handing over the licence that it was given?
licensor-affiliates: |
  Does the licence cover IP owned by the licensor's affiliates?
  Do the licensor's affiliates also grant the licence?
  Is the license given on behalf of the licensor's group companies?
  Are patents of the licensor's subsidiaries included in the grant?
  Affiliate licence from the licensor
  Is intellectual property that belongs to affiliates of the licensor licensed to us?
  Do we get rights from their parent and sister companies too?
  Is the grant made by affiliates of the licensor as well?
licensee-affiliates: |
  Can our affiliates use the licence?
  Does the license extend to our subsidiaries?
  Are the licensee's group companies covered by the licence?
  May our sister companies use the software?
  Affiliate licence for the licensee
  Is the licence granted to the licensee and its affiliates?
  Can we sublicense to our affiliates?
  Do affiliates of the licensee or of a sublicensee receive the licensed rights too?
unlimited-licence: |
  Is the licence unlimited?
  Is it an enterprise-wide license?
  Can we have unlimited users?
  Can we make as many copies as we like?
  Is it an all-you-can-eat deal?
  Unlimited use licence
  Is there a site licence with no limit on usage?
  Does a party get the right to use the product without any limit on quantity?
perpetual-licence: |
  Is the licence perpetual?
  Is the license irrevocable?
  Can we use the software forever?
  Can the licence be revoked?
  Perpetual licence
  Are any rights granted in perpetuity?
  Does the agreement give a licence that never expires or cannot be withdrawn?
  Is there a permanent right to use the technology?
escrow: |
  Is there a source code escrow?
  Must the vendor deposit its source code?
  Can we get the source code if they go out of business?
  Software escrow
  Is the code held by an escrow agent?
  Does the supplier have to lodge its source code with a third party, for release on events such as insolvency?
  Is there an escrow arrangement for the software?
covenant-not-to-sue: |
  Is there a covenant not to sue?
  Can we challenge their patents?
  Is there a no-challenge clause?
  Have we agreed not to contest their trademarks?
  Did we give up the right to bring claims against them?
  Non-assert
  Is a party barred from disputing the validity or ownership of the other's intellectual property, or from suing it over other matters?
  May the licensee attack the licensor's title to the IP?
  Have they promised not to take us to court?
audit: |
  Do we have audit rights?
  Can they audit us?
  May the licensor inspect our books?
  Is there an audit clause?
  Can we examine the supplier's records?
  Right to audit
  Do we have to open our accounts to inspection?
  Can we visit and inspect their facilities?
  Is either side entitled to check the other's books, records or sites to verify compliance?
  Who may audit whom?
  Can we be audited?
warranty-duration: |
  How long is the warranty?
  What is the warranty period?
  For how many months are the goods guaranteed?
  When does the warranty run out?
  Warranty duration
  How long are we covered for defects?
  For what time is the software warranted to be free of errors?
  How long does the guarantee against faults in the products or services last?
  What is the defects liability period?
  Is there a warranty period?
indemnity: |
  Is there an indemnity?
  Do we have to indemnify them?
  Does the supplier indemnify us?
  Who indemnifies whom?
  Are we indemnified against third-party claims?
  Indemnification
  Must they defend us and hold us harmless?
  What are our indemnification obligations?
  Is the indemnity mutual?
  Will they cover us if somebody sues?
  What does the indemnity cover?
  Do we give any indemnities?
liability-cap: |
  At most, how much would they have to pay us for a breach?
  Is there a cap on liability?
  What is the limit of liability?
  How much is liability capped at?
  What is our maximum exposure?
  Is the supplier's liability limited?
  What is the most that we could recover from them?
  What is the most that we could have to pay in damages?
  Limitation of liability
  Liability cap
  What is the aggregate liability limit?
  Is there a ceiling on damages?
  Does the agreement limit what can be recovered for a breach, by a maximum sum or by a time bar on claims?
  Up to what amount is the vendor liable?
  Have they capped their liability?
  How much can we be sued for?
  What limits are there on a party's liability?
uncapped-liability: |
  Which losses are not subject to the cap?
  What liability is not limited?
  Is any liability uncapped?
  Is there unlimited liability?
  What is excluded from the liability cap?
  Which claims fall outside the limitation of liability?
  Are there carve-outs from the cap?
  Uncapped liability
  For what are we liable without limit?
  When does the cap not apply?
  Does a party face liability with no ceiling for some breaches, such as of confidentiality or for infringement?
  Is our exposure unlimited for anything?
  What are the exceptions to the limit on damages?
liquidated-damages: |
  Are there liquidated damages?
  Is there a termination fee?
  Do we pay a penalty for cancelling early?
  What is the early termination charge?
  Is there a break fee?
  Are there contractual penalties for breach?
  Liquidated damages
  Is a pre-agreed sum payable if a party defaults?
  What does it cost to exit early?
  Would either side be owed fixed damages for a breach, or a fee when the agreement is terminated?
  Are there LDs?
  Is there a kill fee or cancellation charge?
insurance: |
  What coverage must the contractor hold?
  Do we have to carry insurance?
  What insurance does the supplier need?
  What are the insurance requirements?
  How much cover must be maintained?
  Is the contractor required to be insured?
  Insurance
  Which policies must they keep in place?
  Must we be named as an additional insured?
  Is one side obliged to hold insurance that protects the other?
  What is the minimum insurance coverage?
  Who has to take out insurance?
confidentiality: |
  Does the supplier owe us a duty of confidence?
  Are we under a confidentiality obligation?
  Is there a confidentiality clause?
  Do we have to keep their information secret?
  What are the confidentiality obligations?
  Must they keep our information confidential?
  Confidentiality
  Is there a duty of non-disclosure?
  Is the confidentiality obligation mutual?
  Are we bound to secrecy?
  Does the contract protect confidential information?
third-party-beneficiary: |
  Are there third-party beneficiaries?
  Can a third party enforce the contract?
  Does anyone other than the parties have rights under it?
  Third party rights
  Can a non-party sue on this agreement?
  Is somebody who did not sign entitled to the benefit of some clauses, and able to enforce them?
  Are outsiders given enforceable rights?
  Who are the intended beneficiaries?
force-majeure: |
  Are we released from our duties by a pandemic, storm or other catastrophe?
  Is there a force majeure clause?
  Are we excused by events beyond our control?
  What happens if a natural disaster prevents performance?
  Force majeure
  Is there relief for acts of God?
  Is the supplier liable for delays that it cannot control?
  What counts as force majeure?
  Is performance excused in case of war, flood or strikes?
governing-law: |
  Which law governs?
  What law applies to the contract?
  Governing law
  Choice of law
  Under which country's laws is the agreement construed?
  Which state's law applies?
  Is it governed by English law?
  Does New York law apply?
  What is the applicable law?
  Whose law is the contract subject to?
  By the law of which jurisdiction is this interpreted?
  What legal system controls the agreement?
  Tell me the governing law of this contract.
forum: |
  In which court can a claim be filed?
  Which courts have jurisdiction?
  Where are disputes heard?
  How are disputes resolved?
  Where would we have to sue?
  What is the venue for litigation?
  Dispute resolution
  Forum
  Where can they take us to court?
  Is it arbitration or court?
  What is the agreed forum for disputes?
  If we fall out, where does the case go?
  Is there an exclusive jurisdiction clause?
  Who decides a dispute?
arbitration: |
  Do disputes go to arbitration?
  Does the contract have an arbitration agreement?
  Must we arbitrate?
  Is arbitration mandatory?
  Arbitration
  Did we agree to binding arbitration?
  What does the arbitration provision say?
  Are claims decided by an arbitrator?
  Is there any clause on arbitration?
mediation: |
  Is mediation required?
  Do we have to mediate before suing?
  Is there a mediation clause?
  Must disputes first go to a mediator?
jury-waiver: |
  Is there a jury waiver?
  Have we waived trial by jury?
  Can we have a jury trial?
  Waiver of jury trial
legal-costs: |
  Does the loser pay the legal fees?
  Can the prevailing party recover attorneys' fees?
  Is there a fee-shifting clause?
  Who pays the lawyers' costs in a dispute?
  Attorney's fees
subcontracting: |
  Can the supplier subcontract?
  Is subcontracting allowed?
  Do we need consent to use subcontractors?
  May they farm out the work to others?
  Subcontracting
  Are there restrictions on subcontractors?
subletting: |
  Can we sublet?
  May the tenant sublease the premises?
  Is subletting allowed?
  Do we need the landlord's consent to underlet?
  Can we rent out part of the space to someone else?
set-off: |
  Is there a right of set-off?
  Can we offset what they owe us?
  Is setoff excluded?
  May they net amounts against our invoices?
anti-bribery: |
  Is there an anti-bribery clause?
  Must the supplier comply with anti-corruption laws?
  Does it mention the FCPA or the Bribery Act?
  Are bribes and kickbacks prohibited?
export-control: |
  Is there an export control clause?
  Must we comply with export laws and sanctions?
  Are there trade sanctions provisions?
  Does it restrict exports to embargoed countries?
entire-agreement: |
  Is there an entire agreement clause?
  Does it supersede earlier agreements?
  Is there a merger or integration clause?
  Is this the whole agreement between the parties?
confidential-definition: |
  How is confidential information defined?
  What counts as confidential information?
  What is the definition of Confidential Information?
  Which information does the NDA protect?
  What does proprietary information mean here?
  What is treated as confidential?
confidential-scope: |
  Is business information covered, or only technical information?
  Does confidential information include financial and commercial data?
  Is protection limited to technical know-how?
  Are pricing and business plans confidential too?
  Only technical material is confidential.
marking: |
  Does information have to be marked confidential?
  Must we label documents for them to be protected?
  Is unmarked information covered?
  Is there a marking requirement?
  The discloser has to designate what is confidential.
  Do we need to stamp or identify material as confidential?
oral-information: |
  Are oral disclosures covered?
  Is what we say in meetings protected?
  Does the NDA apply to verbal information?
  Is spoken or visual information confidential?
  Information that is given orally can be confidential.
limited-use: |
  What may the recipient use the information for?
  Is use limited to the purpose?
  Can they use our confidential information for anything else?
  What is the permitted purpose?
  Is there a restriction on the use of confidential information?
  The recipient may use the information only for the agreed purpose.
standard-of-care: |
  What standard of care applies to confidential information?
  How carefully must they protect our secrets?
  Is reasonable care enough to safeguard the information?
  What degree of care must the recipient use?
  Must they guard it as they guard their own information?
disclosure-to-employees: |
  Can we share confidential information with our employees?
  May their staff see the information?
  Is disclosure to personnel limited to those who need to know?
  Who inside the company may have access to the confidential information?
  The recipient can pass information to some of its own employees.
disclosure-to-advisers: |
  Can we share the information with our lawyers and accountants?
  May confidential information be given to advisers or consultants?
  Can we disclose it to our affiliates?
  Which third parties may receive the confidential information?
  Can we show it to our bankers or agents?
  The recipient can pass information to outside professionals and other third parties.
public-information: |
  Is public information excluded?
  Does the NDA cover what is already in the public domain?
  Is there an exception for publicly available information?
  What if the information becomes generally known?
independent-development: |
  Is independently developed information excluded?
  Are we free to develop something similar on our own?
  Is there an independent development exception?
  What if we come up with the same idea ourselves?
  The recipient can create similar information by itself.
third-party-source: |
  Is information received from a third party excluded?
  What if we learn the same thing from another source?
  Can we use information that we lawfully get from someone else?
  The recipient can obtain similar information elsewhere.
compelled-disclosure: |
  What must we do if we are ordered to produce their confidential documents?
  Can we disclose if a court orders it?
  What if the law requires us to disclose confidential information?
  Must we notify them of a subpoena?
  Is there an exception for legally required disclosure?
  May we give the information to a regulator that demands it?
  The recipient must tell the discloser when legal process forces a disclosure.
copies: |
  Can we copy the confidential information?
  Are copies of the documents allowed?
  Is reproduction of the material prohibited?
  May the recipient duplicate what it receives?
  The recipient can make copies in some cases.
reverse-engineering: |
  Is reverse engineering prohibited?
  Can we reverse engineer the samples?
  May they decompile or disassemble the software?
  Is there a ban on taking the product apart to see how it works?
  The recipient must not reverse engineer anything.
no-licence: |
  Does the NDA give them any rights in our information?
  Is there a no-licence clause?
  Do we keep ownership of what we disclose?
  Who owns the confidential information?
  Disclosure gives the recipient no rights in the information.
return-or-destroy: |
  Must we return or destroy confidential information?
  What happens to our confidential documents when the NDA ends?
  Do they have to give the materials back on request?
return-on-termination: |
  Is there a duty to destroy the information after termination?
  The recipient has to hand back or destroy the information at the end.
retention: |
  Can we keep an archival copy?
  May the recipient retain anything after returning the information?
  Can we keep backups or copies for compliance?
  Is there an exception to the duty to destroy?
  The recipient can hold on to some information after return or destruction.
existence: |
  Is the existence of the agreement confidential?
  Can we tell anyone that we are in talks?
  Must the negotiations be kept secret?
  May we reveal that this NDA was signed?
  The recipient must not reveal that the agreement or the discussions exist.
confidentiality-term: |
  How long does the confidentiality obligation last?
  For how many years must we keep the information secret?
  When does the duty of confidence end?
  What is the confidentiality period?
  Is the secrecy obligation perpetual?
survival: |
  Which clauses survive termination?
  Is there a survival clause?
  Do the obligations continue after the NDA expires?
  Does confidentiality survive the end of the agreement?
  Some duties remain in force after termination.
residuals: |
  Is there a residuals clause?
  Can they use what their people remember?
  Is information retained in unaided memory free to use?
  Residual knowledge
breach-of-confidence: |
  What do we owe if we leak their confidential information?
  What is the liability for breaching the NDA?
injunction: |
  Can they get an injunction?
  Is injunctive relief available?
  Does the agreement provide for equitable remedies or specific performance?
  Is a breach agreed to cause irreparable harm?
suspension: |
  Can they suspend the service?
  May the provider cut off our access?
  Is there a suspension right?
  Can our account be frozen without warning?
  When may the vendor switch off the platform for us?
  Do we get notice before a suspension?
changes-to-terms: |
  Can they change the terms unilaterally?
  May the provider amend the agreement without our consent?
  Can the terms be updated just by posting them online?
  Is there a unilateral variation clause?
  Are they allowed to rewrite their policies and bind us to them?
service-levels: |
  What uptime is promised?
  Is there an SLA?
  What is the availability commitment?
  What are the service levels?
  How much downtime is allowed?
  Do they guarantee 99.9% uptime?
service-credits: |
  Do we get service credits?
  What is the remedy if they miss the SLA?
  Is there a refund for downtime?
  Are we compensated for outages?
  How large are the service credits?
service-warranty: |
  Do they warrant that the service will work?
  Is there a performance warranty for the platform?
  Does the provider promise that the software conforms to its documentation?
  Is there a warranty that the service performs as described?
data-ownership: |
  Who owns our data?
  Do we keep ownership of what we upload?
  Does the customer retain title to customer data?
  Whose property is the content in the service?
  Data ownership
data-use: |
  Can they use our data for their own purposes?
  May the provider use customer data for analytics or to improve its products?
  What can the vendor do with our data?
  Can they sell or aggregate our data?
  Is anonymised or usage data free for them to use?
model-training: |
  Can they train AI on our data?
  Is our content used for machine learning?
  May the provider use our inputs to train its models?
  Is there a ban on model training?
  Will our prompts be fed into their LLM?
security: |
  What security measures must they take?
  Is the provider obliged to keep our data secure?
  Are there information security requirements?
  What technical and organisational safeguards apply?
  How is our data protected?
breach-notice: |
  How quickly must they report a data breach?
  Do they have to tell us about security incidents?
  What is the breach notification deadline?
  Within how many hours are we told if our data is hacked or leaked?
  Is there a duty to notify a personal data breach?
sub-processors: |
  Can they use sub-processors?
  Do we get notice of new subprocessors?
  Can we object to a sub-processor?
  May the processor engage other processors?
  Is our consent needed before others process the data for them?
transfers: |
  Can our data be transferred abroad?
  In which countries is the data hosted?
  Are there data residency commitments?
  What safeguards apply to international transfers?
  May personal data leave the EU?
  Where will they keep the data?
return-and-deletion: |
  Do we get our data back when the contract ends?
  Must they delete our data after termination?
  How soon is customer data erased at the end?
  Can we export our data on exit?
  What happens to our data after we leave?
publicity: |
  Can they use our logo?
  May the provider name us as a customer in its marketing?
  Is there a publicity clause?
  Can they use our name in a press release?
  Do they need our consent to advertise the relationship?
instructions: |
  Must the processor follow our instructions?
  Do they process personal data only on documented instructions?
  Can the processor act outside the controller's instructions?
personnel-confidentiality: |
  Are the processor's staff bound by confidentiality?
  Must people who process the personal data be under a duty of secrecy?
  Have their personnel signed confidentiality undertakings?
data-subject-requests: |
  Do they help with data subject requests?
  Who handles access or erasure requests from individuals?
  Must the processor assist with DSARs?
impact-assessments: |
  Will they help with a DPIA?
  Must the processor assist with data protection impact assessments?
  Is there support for prior consultation with the supervisory authority?
government-requests: |
  Will they tell us if the government asks for our data?
  What happens on a law enforcement request for customer data?
  Must the provider challenge an authority's demand for personal data?
other: |
  When does the warranty start?
  When does the first royalty period begin?
  When does the evaluation licence lapse?
  When do the warrants vest?
  When does the price list take effect?
  When does the insurance policy expire?
  When does the exclusivity period end?
  When does the option period start?
  When does production begin?
  When is the deposit payable?
  When is the annual fee payable?
  When are the reports due?
  How long is the testing period?
  How long is the onboarding phase?
  How long does each session last?
  How long may the goods be stored?
  How much notice is needed to cancel an event?
  How much notice must we give for an appearance?
  How much notice is needed before a price list changes?
  Can we transfer the equipment to another location?
  Can they assign different staff to the project?
  Can we move the servers?
  Can the supplier terminate if a permit is refused?
  Can we terminate if the product is recalled?
  Can they terminate if the founder dies?
  Who owns the inventory?
  Who owns the domain name?
  Who owns the improvements to the premises?
  What is the deductible under the policy?
  Must the insurer give notice of cancellation?
  Is the insurance primary and non-contributory?
  Can the audit be done remotely?
  What records must be shown to the auditor?
  Does the warranty cover wear and tear?
  Is the warranty transferable?
  Is the award final and binding?
  Which rules govern the tender?
  Which lawyer advised on the deal?
  Which accounting standards apply?
  Which Incoterms apply?
  Does the security deposit bear interest?
  What interest do we hold in the venture?
  What is the spending limit?
  What is the weight limit?
  What is the late delivery penalty?
  Must the supplier hold buffer stock?
  Must they provide a performance bond?
  Must we attend trade shows?
  What benefits does the sponsor get?
  How many tickets do we receive?
  What is the commission rate?
  How is the price calculated?
  What is the management charge?
  How long is copyright protected?
  When does the notice period start?
  When does the grace period end?
  When does the free period finish?
  Is the indemnity subject to any conditions?
  When does the project begin?
  When was the letter signed?
  When was the will made?
  What are the support hours?
  How quickly must support respond to a ticket?
  How often are backups made?
  Is the data encrypted at rest?
  How much storage is included?
  What categories of personal data are processed?
  Who is the data protection officer?
  What is the monthly fee?
  How much do we pay in total?
  How much do we pay the supplier each year?
  What is the contract value?
  What is the purchase price?
  What is the price per unit?
  What does the subscription cost?
  How much is the rent?
  When is the rent due?
  How large is the deposit?
  When is the deposit returned?
  What is the set-up fee?
  What is the hourly rate?
  Is there a discount?
  Are expenses reimbursed?
  Who pays the taxes?
  Is VAT included in the price?
  In what currency do we pay?
  Which bank account do we pay into?
  How is payment made?
  When can the supplier send an invoice?
  What must an invoice show?
  Can we withhold a disputed amount?
  Can we get a refund?
  Is there an advance payment?
  What are the milestones?
  What is the interest rate on the loan?
  When is the loan repaid?
  What is the salary?
  Is there a bonus?
  How many days of holiday does the employee get?
  How long is the probation period?
  Who pays for shipping?
  When must the goods be delivered?
  What is the delivery date?
  What is the lead time?
  Where are the goods delivered?
  What happens if a delivery is late?
  When does title pass?
  Who bears the risk of loss in transit?
  Who owns the tooling?
  Who owns the equipment?
  Who owns the building?
  How long do we have to inspect the goods?
  Can we reject defective products?
  What are the acceptance criteria?
  Can we cancel a purchase order?
  Can we change an order?
  How are orders placed?
  Do we have to give forecasts?
  Who handles a product recall?
  Who is responsible for packaging and labelling?
  Who repairs the roof?
  Who pays for utilities and maintenance?
  Can we make alterations to the premises?
  What can the premises be used for?
  How many parking spaces do we get?
  Can the landlord enter the property?
  What services does the supplier provide?
  What products are covered?
  What is the territory?
  What are our obligations?
  What are the supplier's main duties?
  What is this agreement about?
  Summarise the contract.
  What are the main risks for us?
  Is this a good deal?
  How many users may we have?
  How many seats did we buy?
  Is training included?
  Are updates included?
  Who is the project manager?
  Who is our contact person?
  Who signed for the customer?
  What is the signatory's title?
  Who is the guarantor?
  Who are the key personnel?
  Who sits on the steering committee?
  Who is the escrow agent?
  Who is the insurer?
  Where is the supplier incorporated?
  What is the customer's registered address?
  Where do we send notices?
  Can notice be given by email?
  When is a notice deemed received?
  How much notice is needed for a meeting?
  How much notice must they give of maintenance?
  How much notice is required to change an order?
  How much notice do they give before discontinuing a product?
  How can the agreement be amended?
  Can it be signed in counterparts?
  Which language version prevails?
  Which document takes precedence in a conflict?
  Is the contractor an employee or independent?
  Which laws must the supplier comply with?
  Must the products meet safety regulations?
  Who obtains the permits and regulatory approvals?
  What does Business Day mean?
  How is Affiliate defined?
  What does Net Sales mean?
  What does section 7 say?
  What is in Schedule 2?
  What did the amendment change?
  What reports must we send?
  How long must records be kept?
  What does the supplier warrant?
  What is excluded from the warranty?
  How do we make a warranty claim?
  What is the remedy for a defect?
  Are implied warranties disclaimed?
  Who pays for the audit?
  What if an audit shows an underpayment?
  Must the auditor be independent?
  Do we get audited financial statements?
  Who pays the insurance premiums?
  What rating must the insurer have?
  When must insurance certificates be delivered?
  Does the insurance have to cover floods?
  Who controls the defence of an indemnified claim?
  How soon must we notify them of a claim?
  Can they settle a claim without our consent?
  Who appoints the arbitrators?
  How many arbitrators are there?
  In what language is the arbitration held?
  Who pays the costs of the arbitration?
  Can the award be appealed?
  How soon must force majeure be notified?
  Can we terminate if force majeure goes on for months?
  Who files and maintains the patents?
  Who sues infringers?
  How must the trademark be displayed?
  When are royalty reports due?
  Can we modify the software?
  When can a party terminate?
  What are the grounds for termination?
  How can the contract be terminated?
  In which cases may the customer end the agreement?
  What are the termination rights?
  Can we terminate?
  Can they terminate if we miss the sales targets?
  Can we terminate if the regulator withdraws approval?
  Must a termination notice be in writing?
  When does the option expire?
  When does the offer lapse?
  When does the patent expire?
  When does the trial period end?
  When does the work start?
  When is the go-live date?
  When is the closing?
  When was the invoice sent?
  When was the meeting held?
  When was the company founded?
  How long does installation take?
  How long is the quote valid?
  What is the credit limit?
  What is the limit on travel expenses?
  What is the maximum loan amount?
  Is there a limit on the number of revisions?
  Is there a parent company guarantee?
  Is there a lien or security interest?
  Are there conditions precedent?
  Is there a non-waiver clause?
  Do we need consent to move the equipment?
  Who is responsible for marketing?
  Can we attend board meetings?
  How are shares valued?
  What dividends are paid?
  What did the court decide?
  What does the statute require?
  When did the law come into force?
  What is the penalty for speeding?
  What is the limitation period for a tort claim?
  What are the elements of a valid contract?
  What is the second law of thermodynamics?
  Which party won the election?
  How long is a president's term?
  When did the war end?
  Who directed the film?
  Where was the composer born?
  Which river is longer?
  Does smoking increase the risk of cancer?
  Vitamin D lowers blood pressure.
  The protein regulates cell renewal.
  What method did the authors use?
  How many people took part in the study?
  What was the revenue last year?
  What was the profit in the third quarter?
  Who are our competitors?
  What was decided at the meeting?
  What is the password?
  How do I bake bread?
  What is the weather like today?
  Remind me to call the bank tomorrow.
  Hello
  Why?
  When?
  How much?
