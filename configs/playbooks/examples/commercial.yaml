# Example sentences that the shipped model of `commercial` is trained on. A model wrote them all, and none
# comes from a real contract. `clauses` are the item; `near_misses` share its words or subject and are not it.
# `other` is ordinary wording that is none of the items.
items:
  term:
    clauses:
      - This agreement starts when you sign up and runs for twelve months.
      - "Subscription Period: 24 months from the Order Date"
      - The contract lasts three years.
      - We will provide the services from 1 March 2025 until 28 February 2027.
      - This Contract is valid for two years from the date on which both parties affix their seals.
      - The Minimum Period is 36 months beginning on the Go-Live Date.
      - Unless ended sooner, our arrangement finishes on the fifth anniversary of the Start Date.
      - The appointment shall subsist for a period of seven years.
      - These terms apply until either of us ends them.
      - The engagement commences on the Commencement Date and lapses eighteen months later.
      - This Agreement takes effect on the Effective Date and continues for an initial term of two (2) years.
      - The term of this Agreement is twelve months.
      - This Agreement will end on June 30, 2029.
      - This contract is for a fixed period of 18 months from signature.
      - The Agreement begins on the Start Date and stays in force for three years.
      - This Agreement remains effective until the Services are complete.
      - The lease runs from January 1, 2025 to December 31, 2029.
      - "Term: five years from the Effective Date."
    near_misses:
      - The term "Products" means the goods listed in Exhibit A.
      - The prices are valid for twelve months.
      - The warranty lasts twelve months from delivery.
      - The duty of confidence continues for three years after this agreement ends.
      - Quotations are valid for 30 days.
      - Capitalised terms are defined in Schedule 1.
      - Records must be kept for six years.
      - During the Term, Supplier shall provide monthly reports.

  renewal:
    clauses:
      - Your plan rolls over for another year unless you cancel.
      - At the end of each period the subscription starts again for the same length of time.
      - If neither party objects before expiry, this Contract shall be extended for one year, and so on thereafter.
      - "Auto-renewal: successive 24-month periods"
      - After the Minimum Period the agreement carries on from month to month.
      - The Customer may take up two further periods of twelve months each by telling the Supplier in writing.
      - This Agreement is evergreen and continues for consecutive three-year terms.
      - We'll automatically renew your membership each year.
      - The contract shall be tacitly prolonged by two years at a time.
      - Each Order renews for a period equal to the expiring one.
      - This Agreement renews automatically for successive one-year terms.
      - When the first year is over, the contract continues for another twelve months, and so on.
      - The Term will be extended by two years unless either party objects.
      - Tenant has the option to renew for one further five-year term.
      - Thereafter it continues from year to year.
      - Each subscription renews for the same period unless it is cancelled.
      - Buyer may extend this Agreement for up to three additional years.
    near_misses:
      - This Agreement does not renew automatically.
      - Supplier shall renew its insurance policies each year.
      - The delivery date may be extended if Buyer causes delay.
      - Licensor shall pay the renewal fees for the trademarks.
      - There is no right to extend the term.
      - Fees for a renewal may rise by up to 5%.

  renewal-notice:
    clauses:
      - To stop the renewal, tell us at least 30 days before your plan ends.
      - "Non-Renewal Notice Date: 60 days before the end of the current Subscription Period"
      - The agreement rolls over unless one of us gives three months' written notice before the anniversary.
      - A party that does not wish to continue shall inform the other in writing one month before expiry.
      - You must cancel no later than 120 days ahead of the renewal date or you will be bound for another year.
      - Either party can opt out of the next term by emailing the other 45 days beforehand.
      - Notice that the contract is not to be prolonged must be received six months prior to its end.
      - Failing an objection raised ninety days before the expiry date, the term extends for a year.
      - Customer may prevent automatic extension by notice given not more than 180 and not fewer than 150 days before the term ends.
      - Turn off auto-renew at least 24 hours before the period closes to avoid being charged again.
      - This Agreement renews for one year unless either party gives sixty days' notice of non-renewal.
      - Either party may stop the renewal by written notice at least 90 days before the term ends.
      - The subscription renews each year unless Customer cancels in writing 30 days before the renewal date.
      - It will be extended for further one-year periods unless a party tells the other, four months beforehand, that it does not want this.
      - Notice of non-renewal must be given no later than 45 days before expiry.
      - The contract continues from year to year unless terminated by three months' notice before the end of a year.
      - If Tenant does not wish the lease to renew, it must say so in writing two months before the expiration date.
    near_misses:
      - Vendor shall give thirty days' written notice before any insurance policy is cancelled or not renewed.
      - Licensee shall notify Licensor sixty days before a permit is due for renewal.
      - Either party may terminate at any time on 30 days' notice.
      - We will give 60 days' notice of any price change.
      - Notices take effect two days after posting.
      - The insurer must give 30 days' notice of cancellation or non-renewal of the policy.
      - A breach must be cured within 30 days of notice.
      - The parties may renew this Agreement by signing a new Order.

  termination-for-convenience:
    clauses:
      - You can cancel whenever you like by giving us a month's notice.
      - Either of us may end this agreement for any reason by telling the other 14 days ahead.
      - The Authority may break the Contract at any time on three months' written notice.
      - Party A may rescind this Contract in advance without giving reasons by notifying Party B 30 days beforehand.
      - We may stop providing the service and close your account at our discretion, with or without cause.
      - The Client is free to withdraw from the engagement on one week's notice and need not say why.
      - This arrangement is terminable at will by either side.
      - Customer may exit an Order early, without fault on Provider's part, on 90 days' notice.
      - The Buyer may discontinue the work in whole or in part whenever it considers that to be in its interest.
      - Either party may determine this Agreement by not less than six months' notice expiring at any time.
      - Either party may terminate this Agreement on thirty (30) days' written notice.
      - Customer may terminate this Agreement for convenience on 60 days' notice.
      - Provider may cancel this Agreement at any time by giving ten days' notice.
      - The Company may end the engagement at its sole option on two weeks' notice.
      - Buyer is entitled to terminate this contract without cause.
      - This Agreement may be ended by either side upon ninety days' prior notice to the other.
      - Licensor can terminate whenever it chooses, effective on notice.
      - After the first year, Distributor may terminate by giving six months' written notice.
      - Either party may end this Agreement for any reason or none.
      - We may terminate these terms at any time, with or without notice.
    near_misses:
      - Supplier may terminate this Agreement on ten days' notice if Customer fails to pay.
      - This Agreement may be terminated only by the written agreement of both parties.
      - Customer has no right to terminate early.
      - Either party may terminate on notice if a force majeure event lasts sixty days.
      - Neither party may terminate this Agreement for convenience.
      - Orders cannot be cancelled.
      - Either party may terminate on 30 days' notice if the other commits a material breach.
      - Headings are for convenience only.
      - On termination for any reason, Customer shall pay all accrued fees.
      - Either party may end this Agreement at once if the other becomes insolvent.

  termination-for-breach:
    clauses:
      - Either party may terminate this Agreement if the other materially breaches it and fails to cure the breach within thirty (30) days after written notice.
      - If you break these terms and don't put it right within 14 days of our asking, we can end the contract.
      - Without affecting any other right or remedy, the Customer may terminate with immediate effect if the Supplier commits a material breach which is irremediable or is not remedied within 20 Business Days.
      - Licensor may cancel the license immediately upon any violation of Section 3 by Licensee.
      - Where Party B fails to perform its obligations and does not rectify after being urged to do so, Party A shall have the right to rescind this Contract.
      - Upon the occurrence of an Event of Default, the non-defaulting party may declare this Agreement terminated.
      - This Agreement may be terminated by Distributor for cause if Manufacturer fails to perform any material obligation and the failure continues for sixty days after notice.
      - Should the Contractor neglect to carry out the work in accordance with this Contract, the Owner may, after seven days' warning, determine the Contractor's employment.
      - If Buyer fails to pay any amount when due and the failure is not corrected within ten days, Seller may terminate this Agreement.
      - Either of us can walk away if the other seriously fails to keep its side of the deal.
      - A party not in default may bring this Agreement to an end by notice if the other is in persistent breach of its terms.
      - Your rights under this Agreement terminate automatically, without notice, if you fail to comply with any of its provisions.
      - In the event of a substantial failure of performance by one party, the aggrieved party is entitled to cancel, provided that it has first allowed 45 days to make good the failure.
      - The Company may forthwith terminate the appointment if the Agent is guilty of any serious misconduct or non-observance of the conditions herein.
      - If the default is not cured within the cure period, this Agreement shall terminate on the date stated in the notice.
      - Customer may end an Order for Provider's uncured material breach.
      - The innocent party may dissolve the contract unilaterally if the other party's breach makes it impossible to achieve its purpose.
      - Franchisor may terminate, with no opportunity to cure, if Franchisee abandons the business or knowingly understates its sales.
      - Each party has the right to terminate where the other has defaulted in a material covenant and has not remedied the default within ninety days of a written demand.
      - Failure by the Vendor to meet its obligations shall be grounds for termination by the Purchaser on fifteen days' notice.
      - Provider or Customer may terminate the Agreement if the other fails to fix a material violation after 30 days' notice.
      - We may close your account and end this agreement straight away if you seriously or repeatedly breach it.
      - If any representation of Consultant proves materially false, or Consultant does not perform as agreed, Client may terminate for cause.
      - A breach that remains unremedied one month after notification entitles the other Party to terminate this Agreement without recourse to the courts.
      - The Principal may by written notice end the engagement if the Service Provider does not show cause why a notified breach should be excused.
    near_misses:
      - Either party may terminate this Agreement for any reason on sixty days' notice.
      - No waiver of any breach shall be a waiver of any later breach.
      - Termination does not affect any right to damages for a breach that occurred before it.
      - Supplier shall indemnify Customer against losses arising from Supplier's breach of this Agreement.
      - A failure to meet the forecast is not a breach and gives no right to terminate.
      - Either party may terminate if the force majeure event lasts more than ninety days.
      - Upon termination, Licensee shall stop using the Marks.
      - Signing this Agreement will not cause either party to breach or default under any other contract.
      - Licensor may not terminate the licence for breach, and its only remedy is damages.
      - A breach of this section would cause irreparable harm.
      - This Agreement ends automatically on its third anniversary.
      - Provider shall notify Customer of any security breach within 48 hours.

  payment-terms:
    clauses:
      - Customer shall pay each invoice within thirty (30) days of the invoice date.
      - Payment terms are net 45.
      - You need to pay our bills within 14 days of getting them.
      - The Client shall pay all undisputed sums within 60 days following the end of the month in which a valid VAT invoice is received.
      - Party A shall remit the service fee to Party B's designated account within ten working days after receipt of the invoice.
      - All invoices are due upon receipt.
      - Fees are invoiced annually in advance and are payable no later than 30 days thereafter.
      - "Terms of payment: 2% 10, net 30."
      - Buyer will settle the purchase price by telegraphic transfer within 90 days from the bill of lading date.
      - Amounts billed under this Agreement fall due on the fifteenth day after billing.
      - The Company will pay Consultant within two weeks of receiving Consultant's monthly statement.
      - Distributor must make payment in full for the Products not later than seventy-five days after shipment.
      - Invoices shall be cleared within 7 days of presentation.
      - "Payment Period: 30 days from Customer's receipt of invoice"
      - We'll bill you monthly, and you have 21 days to pay.
      - The Purchaser is allowed a credit period of sixty days from delivery.
      - Each correctly rendered tax invoice is to be paid by the 20th of the following month.
      - Licensee agrees to pay the amounts shown on Licensor's invoice within forty-five days of its date, in U.S. dollars and without set-off.
      - The due date for payment is 28 days after the Contractor submits its application.
      - Unless the Order Form says otherwise, charges are due net thirty days.
      - Reimbursable expenses will be paid within 30 days after they are invoiced.
      - The balance must reach our account no more than five business days after we send the final invoice.
      - The Authority shall make payment to the Supplier within 30 days of verifying that the invoice is valid and undisputed.
      - Settlement shall be made monthly, within 15 days after both parties confirm the statement of account.
      - Subscriber has ten days from the billing date in which to pay.
    near_misses:
      - Overdue amounts bear interest at 1% per month.
      - Each invoice must show the purchase order number.
      - Customer must dispute an invoice within 15 days of receiving it.
      - Prices exclude value added tax.
      - Supplier shall deliver the Goods within 30 days of the order.
      - All payments shall be made in euros.
      - Provider may suspend the Services if an invoice is 60 days overdue.
      - No fees are payable during the trial period.
      - Vendor shall send its invoices to the accounts payable department.
      - Each party shall pay its own legal costs.
      - Payment of an invoice is not acceptance of the Goods.
      - The annual fee is $48,000.

  late-payment:
    clauses:
      - Late payments bear interest at 1.5% per month or the highest rate permitted by law, whichever is less.
      - If you pay late, we can add interest of 2% a month to what you owe.
      - The Customer shall pay interest on the overdue amount at 4% a year above the Bank of England's base rate, accruing daily until payment.
      - For each day of delay in payment, Party A shall pay a surcharge of 0.05% of the unpaid amount.
      - Past-due balances are subject to a finance charge of eighteen percent per annum.
      - Any sum not paid when due shall carry interest at the prime rate plus two percentage points.
      - A late fee of 5% of the invoice will be added to any account more than ten days in arrears.
      - The Supplier may claim interest under the Late Payment of Commercial Debts (Interest) Act 1998.
      - Delinquent amounts accrue a service charge of one percent (1%) for each month or part of a month.
      - Interest runs on unpaid royalties from the due date at 10% a year, compounded quarterly.
      - Should Buyer fail to pay on time, Seller is entitled to default interest at the statutory rate.
      - We charge $25 plus 1% monthly on bills that are not paid by their due date.
      - Outstanding invoices shall attract interest @ 24% p.a. from the due date till realisation.
      - Licensee shall owe interest on any underpayment at SOFR plus 3% from the date on which it should have been paid.
      - Amounts remaining unpaid after thirty days will be increased by 1.25% per month.
      - If either party misses a payment, it must pay the other interest at 8% per year, both before and after judgment.
      - "Default interest: 12% per annum"
      - The Client agrees to pay a carrying charge on all overdue sums at the maximum lawful rate.
      - Provider may assess interest on undisputed fees that are not received by the due date at the lesser of 1% a month and the legal maximum.
      - Arrears are subject to a penalty of three ten-thousandths per day.
      - Money that is owed and late earns interest at the Default Rate until it is paid in full.
      - In case of delayed remittance the Distributor shall bear delay damages at 14.6% per annum.
      - Tardy payments incur a monthly charge of one and one-half percent, together with the costs of collection.
      - Failure to settle an invoice on time gives rise, without reminder, to interest at three times the legal rate.
      - The Company shall add interest at 6% a year to any instalment that it pays after the due date.
    near_misses:
      - No interest or late fee is payable on overdue amounts.
      - Customer shall pay each invoice within 30 days.
      - Licensor retains all right, title and interest in the Software.
      - If Supplier delivers late, it shall pay 0.5% of the price for each week of delay.
      - The deposit shall be refunded without interest.
      - Provider may suspend the Service while any amount is past due.
      - The Loan bears interest at 6% a year from the date of advance.
      - Consultant has no conflict of interest.
      - Seller may terminate if Buyer fails to pay when due.
      - We don't charge late fees.
      - Fees increase by 3% each year.
      - Acceptance of a late payment is not a waiver.

  price-restrictions:
    clauses:
      - We won't put your price up by more than 3% a year.
      - The rates are locked for the first 24 months.
      - Party B shall not raise the unit price during the contract period.
      - Any yearly uplift is capped at the lower of CPI and 4%.
      - The Charges are firm and not subject to indexation.
      - Supplier may adjust its prices only once a year and by no more than five per cent.
      - Your renewal price will be at most 7% above what you paid the year before.
      - No price rise takes effect without the Buyer's written agreement.
      - Fees may go up at renewal, but never by over 10%.
      - The Seller shall hold the quoted prices until 31 December 2027.
      - Supplier may not increase its prices by more than 3% in any year.
      - The fees are fixed for the first two years.
      - Any price increase is capped at the rise in the Consumer Price Index.
      - Prices shall not be raised during the Initial Term.
      - Provider may raise the fees once a year, by up to 8%.
      - Annual increases shall not exceed four percent.
      - Reseller shall not sell the Products below the minimum resale price.
      - The rates may go up on renewal by no more than 10%.
    near_misses:
      - We may change our prices at any time.
      - Reseller is free to set its own prices.
      - Prices exclude sales tax.
      - The price list is in Schedule 2.
      - Liability shall not exceed the fees paid.
      - Customer may increase the number of seats at any time.

  minimum-commitment:
    clauses:
      - You agree to spend at least $5,000 with us every month.
      - "Committed volume: 2 million API calls per year, payable whether or not used"
      - Party B's annual purchases shall be no less than RMB 3,000,000.
      - If your orders fall short of 500 units in a quarter, you pay for the difference.
      - The Customer shall take, or pay for if not taken, 80% of the Contract Quantity.
      - Client commits to a floor of 40 consulting hours a month.
      - The subscription is for no fewer than 100 seats, which cannot be reduced during the term.
      - Buyer guarantees an offtake of ten thousand tonnes each year.
      - The Dealer must achieve the yearly purchase target of 1,200 machines.
      - A shortfall charge applies if annual spend is under the Commitment.
      - Buyer shall purchase at least 10,000 units each year.
      - Customer commits to spend no less than $250,000 a year.
      - If orders fall below the Annual Minimum, Distributor shall pay the shortfall.
      - Licensee shall pay a minimum royalty of $20,000 per quarter.
      - You must order 500 cases a month or pay for them anyway.
      - The Customer guarantees a volume of 40 tonnes in each Contract Year.
      - Reseller must achieve the sales quota in Schedule 2.
      - The minimum monthly charge is EUR 3,000, whatever the usage.
      - Purchaser agrees to buy a total of two million dollars' worth of Products during the Term.
    near_misses:
      - Customer is not obliged to buy any particular quantity.
      - Buyer shall give at least thirty days' notice of a change of address.
      - There is no minimum order.
      - Customer is not obliged to buy any quantity of the Products.
      - Forecasts are estimates and do not bind the Buyer.
      - Supplier shall carry insurance of at least $1,000,000.
      - Passwords must have a minimum of twelve characters.
      - The Supplier is given no guarantee of any volume of work.

  revenue-sharing:
    clauses:
      - You pay us 15% of whatever you earn through the marketplace.
      - The parties shall split net profits 60:40.
      - We keep 30% of each sale and send you the rest.
      - Party A and Party B shall divide the advertising income equally.
      - The Operator shall pass to the Owner one fifth of gross takings each month.
      - Partner earns a cut of 10% of first-year subscription revenue from each referral.
      - The Publisher will account to the Author for 25% of net receipts.
      - In addition to base rent, Tenant pays six per cent of turnover.
      - Proceeds from ticket sales are to be apportioned between the parties in the ratio in Schedule 2.
      - Licensee owes a running royalty of four cents on every dollar of sales.
      - Licensee shall pay Licensor a royalty of 6% of Net Sales.
      - The parties will split the profits equally.
      - Customer shall pay Provider 15% of all revenue that it earns from the Service.
      - We keep 30% of what you take in through the platform.
      - Agent receives a commission of ten percent of the amounts collected from each referred client.
      - Net advertising income shall be divided 60/40 between Publisher and Network.
      - Franchisee shall pay five percent of its gross turnover each month.
      - Distributor will hand over a quarter of its margin on each resale.
    near_misses:
      - Each party keeps its own revenue.
      - Neither party is entitled to any share of the other's revenue.
      - The licence is royalty-free.
      - Neither party is liable for loss of profits or revenue.
      - Customer shall pay a fixed fee of $2,000 a month.
      - Each party keeps the income from its own customers.
      - The parties shall share information about sales leads.

  exclusivity:
    clauses:
      - You agree to buy these products only from us.
      - We will be your only provider of payroll services while this agreement lasts.
      - Party A shall not appoint any other agent in the Territory.
      - The Customer shall obtain all of its needs for the Goods from the Supplier and from no one else.
      - Reseller is the sole outlet for the Products in Singapore and Malaysia.
      - During the Term, Client will not engage another firm to perform similar services.
      - The Supplier shall not sell the Products to anyone in the Territory but the Distributor.
      - No other sponsor in the soft drinks category will be accepted for the Event.
      - The Artist will record for the Label alone.
      - Merchant shall route 100% of its card transactions through Processor.
      - Customer shall buy the Products only from Supplier.
      - Supplier is Buyer's sole provider of these services.
      - Company appoints Distributor as its exclusive distributor in the Territory.
      - Buyer will not purchase similar goods from anyone else during the Term.
      - Client shall obtain all of its requirements for packaging from Vendor.
      - Licensor grants Licensee an exclusive licence to sell the Products in Canada.
      - Manufacturer shall not supply the Products to any other person in the Territory.
      - You agree not to use any other provider for payroll services.
      - The Customer must not engage a third party to perform services like the Services.
      - Sponsor will be the only soft drink brand at the Event.
    near_misses:
      - Customer is free to buy from other suppliers.
      - The courts of Delaware have exclusive jurisdiction.
      - Repair is Buyer's sole and exclusive remedy.
      - This Agreement is non-exclusive.
      - You are free to buy from other suppliers.
      - The courts of England have exclusive jurisdiction.
      - Service credits are Customer's sole and exclusive remedy.
      - Nothing prevents the Supplier from providing similar services to others.
      - All prices are exclusive of VAT.

  non-compete:
    clauses:
      - You won't start or work for a rival business for a year after this ends.
      - Party B shall not operate any business that is the same as or similar to that of Party A.
      - The Distributor shall not handle goods that compete with the Products.
      - For two years, the Seller must stay out of the bakery trade within 25 miles of the shop.
      - Consultant agrees to refrain from advising any competitor of the Company during the engagement.
      - The Franchisee shall not be concerned or interested in any similar undertaking in the Territory.
      - Licensee is barred from making or selling a substitute for the Licensed Product.
      - Neither party will enter the other's field of business while the venture continues.
      - Reseller must not carry rival brands.
      - The Contractor undertakes not to set up in opposition to the Client in Hong Kong.
      - Distributor shall not sell products that compete with the Products.
      - During the Term and for two years after it, Consultant shall not work for a competitor of the Company.
      - Licensee agrees not to develop or market any competing software.
      - Customer must not carry on a business similar to Supplier's within the Territory.
      - Reseller may not offer, promote or handle rival brands.
      - Franchisee shall have no interest in any other restaurant within ten miles.
      - Neither party will enter the other's line of business for three years.
      - The Agent shall not represent any competitor of the Principal without its consent.
      - You will not build a product that competes with ours.
      - Seller shall refrain from engaging in the Business anywhere in Europe.
    near_misses:
      - Nothing in this Agreement stops either party from competing with the other.
      - Either party may develop or sell competing products.
      - Nothing in this Agreement stops you from working for our competitors.
      - Supplier's prices shall be competitive.
      - Each party shall comply with competition law.
      - The Consultant is free to take on other clients, including those in the same industry.
      - Any court of competent jurisdiction may enforce this Agreement.

  customer-non-solicitation:
    clauses:
      - You must not try to take our clients away for twelve months after this ends.
      - Party B shall not privately contact or transact with Party A's customers.
      - The Agent shall not canvass or approach any person who was a customer of the Principal in the last two years.
      - Subcontractor will not pitch its own services to the End Client.
      - Neither party shall encourage the other's customers to move their business.
      - Reseller agrees not to poach Vendor's existing accounts.
      - The Seller shall not seek orders from any client of the Business for three years.
      - Partner may not persuade any subscriber to cancel or switch to another provider.
      - The Consultant shall not go around the Company to deal directly with customers that the Company introduced.
      - Provider will not market to Merchant's shoppers.
      - Contractor shall not solicit the Company's customers for one year after termination.
      - Neither party will approach the other's clients to offer similar services.
      - Distributor agrees not to divert any customer away from Manufacturer.
      - You must not contact our customers in order to win their business.
      - The Agent shall not accept orders from anyone who was a client of the Principal.
      - Reseller will not encourage any subscriber to switch to another provider.
      - Consultant may not do business directly with clients introduced by the Firm.
      - Buyer shall not induce any supplier or customer of Seller to stop dealing with Seller.
    near_misses:
      - Either party may approach any customer, including the other's.
      - Distributor shall use its best efforts to solicit orders from customers.
      - Neither party shall solicit the other's employees.
      - Reseller provides first-line support to its customers.
      - Customer lists are Confidential Information.
      - Nothing here restricts general advertising to the public.

  employee-non-solicitation:
    clauses:
      - "Please don't hire our people: you agree not to for six months after the project."
      - Neither side will poach the other's staff during the contract or for a year afterwards.
      - Party A shall not employ or lure away any employee of Party B within two years.
      - The Client shall not offer work to any consultant whom the Firm has assigned to it.
      - Customer must not encourage any member of Provider's team to leave.
      - For 18 months, Buyer will refrain from recruiting Seller's engineers.
      - The Supplier shall not tempt away anyone employed by the Customer in a senior role.
      - No approach about a job may be made to the other party's personnel without its consent.
      - Each party agrees not to headhunt the other's workers.
      - You may not engage our contractors directly for twelve months after their last assignment.
      - Neither party shall solicit the other's employees during the Term and for twelve months after.
      - Customer will not hire any of Supplier's staff for two years.
      - You must not offer a job to anyone who works for us.
      - Client agrees not to recruit or engage Provider's personnel without its consent.
      - No party may poach the other's workers.
      - The Buyer shall not encourage any employee of the Seller to leave.
    near_misses:
      - Either party is free to hire the other's employees.
      - Supplier is responsible for paying its employees.
      - Contractor shall hire enough qualified staff to perform the Services.
      - Consultant is not an employee of the Company.
      - Agent shall not solicit the Principal's customers.
      - The Employer shall not discriminate in recruitment.

  first-refusal:
    clauses:
      - Before you sell the business to anyone else, you must offer it to us on the same terms.
      - Party A shall have priority to renew the cooperation under equal conditions.
      - The Distributor gets first call on any new product for the Territory.
      - Publisher may match any third party's bid for the sequel within 20 days.
      - The other shareholders have a pre-emptive right to buy the shares being transferred.
      - Licensor shall negotiate with Licensee alone for 60 days before offering the rights elsewhere.
      - Supplier shall be given the last look at any competing quotation.
      - The Tenant is to be offered the adjoining unit ahead of any other person.
      - Studio has a first look at each project that Producer develops.
      - The Company shall not accept an outside offer without first giving Investor the chance to equal it.
      - Distributor has a right of first refusal over any new product.
      - Before selling the business to anyone else, Owner must offer it to Buyer on the same terms.
      - Supplier may match any third party's offer before Customer accepts it.
      - Licensor shall negotiate first with Licensee for any further territory.
      - You will give us the first chance to bid for any additional work.
      - Tenant shall have priority to lease the adjoining space if it falls vacant.
      - Company has an option to acquire an exclusive licence before it is offered to others.
    near_misses:
      - Neither party has any right of first refusal.
      - Owner may sell the asset to anyone without first offering it to Operator.
      - Buyer may refuse Goods that are defective.
      - The parties shall first try to settle disputes by negotiation.
      - This offer is open for 30 days.
      - Seller may refuse any order.

  assignment:
    clauses:
      - You can't hand this agreement over to someone else unless we say yes in writing.
      - Neither party may transfer its rights or duties without the other's permission.
      - Without Party A's written consent, Party B shall not transfer this Contract to a third party in whole or in part.
      - The Customer shall not assign, novate, charge or otherwise deal with this agreement without the Supplier's prior approval.
      - This contract is personal to you and cannot be passed on.
      - Any purported transfer of this Agreement without consent is void.
      - Provider must obtain Customer's agreement before it assigns the contract, except to a successor of its business.
      - We may transfer this agreement to another company, and will tell you if we do.
      - The benefit of this Deed is not capable of assignment without the Grantor's leave.
      - No delegation or cession of this Agreement is allowed unless both parties agree.
      - Neither party may assign this Agreement without the other's prior written consent.
      - Customer shall not transfer its rights or obligations to anyone else.
      - This Agreement is personal to Licensee and cannot be assigned.
      - You need our permission to hand this contract over to another company.
      - Any assignment by Contractor requires the Owner's approval.
      - Buyer may assign this Agreement only after notifying Seller.
      - No rights under this contract are transferable by Distributor.
    near_misses:
      - Supplier shall assign a project manager to the account.
      - Consultant assigns all inventions to the Company.
      - This Agreement binds the parties' successors and permitted assigns.
      - Either party may terminate if the other makes an assignment for the benefit of creditors.
      - Customer may reassign a seat to a new User.
      - Personal data shall not be transferred abroad without consent.

  change-of-control:
    clauses:
      - If your company is bought, we can end this agreement.
      - You must tell us within ten days if your ownership changes.
      - Where the actual controller of Party B changes, Party A may rescind this Contract.
      - A takeover of the Supplier requires the Customer's prior approval.
      - The licence ends if Licensee is acquired by a competitor of Licensor.
      - A sale of more than half of Distributor's voting shares counts as an assignment that needs consent.
      - Either party may give notice to terminate if the other merges with a third party.
      - The Franchisee shall not allow a new majority shareholder without the Franchisor's permission.
      - Should the Contractor come under different ownership or management, the Authority may cancel the Contract.
      - Vendor shall notify Customer before any sale of its business, and Customer may then exit without charge.
      - Supplier may terminate this Agreement if Customer undergoes a change of control.
      - Licensee must obtain Licensor's consent before any merger or sale of its business.
      - If Distributor is acquired by another company, Manufacturer may end this Agreement.
      - A transfer of more than half of Reseller's shares counts as an assignment and needs approval.
      - Customer shall notify Provider within ten days of any change in its ownership.
      - We may cancel if you are taken over or come under new owners.
      - This Agreement terminates automatically on a sale of substantially all of Licensee's assets.
      - Either party may terminate if a competitor gains control of the other.
      - The Franchisee shall not allow its majority shareholder to change without the Franchisor's agreement.
      - Should control of the Contractor pass to another person, the Authority may terminate on notice.
    near_misses:
      - A change of control of either party does not affect this Agreement.
      - Changes to the Services follow the change control procedure.
      - "\"Affiliate\" means an entity that controls or is controlled by a party."
      - Neither party is liable for events beyond its control.
      - No consent is needed for a merger or sale of either party.
      - Ownership of the Goods passes on delivery.

  joint-ip:
    clauses:
      - Anything we invent together belongs to both of us.
      - The intellectual property in the results of the cooperation shall be shared by Party A and Party B.
      - The parties shall hold the Foreground IP as tenants in common in equal shares.
      - Each party has a half interest in any jointly made invention.
      - Patents on joint work will be filed in both names and owned together.
      - Copyright in the co-authored materials vests in the University and the Company jointly.
      - The project data is the common property of the parties.
      - We and you will be co-proprietors of the new brand.
      - Improvements made by both parties' staff are owned 50/50.
      - Title to Collaboration Technology rests with both Parties, and either may exploit it without accounting.
      - Inventions made together are owned jointly by the parties.
      - The parties shall be co-owners of the Results in equal shares.
      - Intellectual property created under the Project belongs to both parties.
      - Each party holds an undivided half interest in the Joint Patents.
      - We will share ownership of anything that we develop together.
      - The copyright in the Report shall vest in Client and Consultant in common.
    near_misses:
      - Nothing in this Agreement creates joint ownership of any intellectual property.
      - Each party keeps its own intellectual property.
      - The parties are not partners or joint venturers.
      - The Guarantors are jointly and severally liable.
      - All deliverables belong to the Customer alone.
      - The parties shall issue a joint press release.

  covenant-not-to-sue:
    clauses:
      - You promise never to dispute that we own the brand.
      - Party B shall not raise any objection to the validity of Party A's trademarks.
      - Licensee will not assert any patent against Licensor or its customers.
      - The Distributor shall not oppose or seek to cancel any registration of the Marks.
      - Customer gives up the right to bring any infringement claim against Provider over the Service.
      - The Franchisee shall not call the Franchisor's title to the System into question.
      - Each party agrees not to start proceedings against the other over the Released Technology.
      - Reseller must not help anyone to invalidate Vendor's patents.
      - The Licensee undertakes to do nothing that would impugn the Licensor's rights in the Software.
      - Developer forever waives, and will not pursue, claims that the Platform infringes its rights.
      - Licensee shall not challenge the validity of the Licensed Patents.
      - Distributor agrees never to contest Company's ownership of the Marks.
      - Customer covenants not to sue Provider for patent infringement.
      - You will not bring any claim against us or our customers over your intellectual property.
      - Buyer waives the right to take legal action against Seller over the Technology.
      - Franchisee must not dispute Franchisor's title to the Brand or help anyone else to do so.
      - Neither party will assert its patents against the other.
    near_misses:
      - Licensee remains free to challenge the validity of the Patents.
      - Either party may sue in the courts of New York.
      - Licensor may bring an action against any infringer.
      - Customer may dispute an invoice in good faith.
      - No claim is pending that challenges Seller's title.
      - Nothing in this Agreement is a covenant not to sue.

  audit:
    clauses:
      - We can check your records to make sure that you are paying the right amount.
      - Party A is entitled to examine Party B's accounts at any time.
      - On ten days' notice, Vendor may verify Customer's use of the Software.
      - The Supplier shall let the Customer's representatives visit the factory and look at its quality records.
      - You must open your books to our accountant once a year if we ask.
      - Licensor may run a licence compliance review at Licensee's sites without warning.
      - The Authority may enter the Contractor's premises to check compliance with this Contract.
      - Sales ledgers shall be produced for the Principal's scrutiny on request.
      - Client may have an independent firm go through Agency's time sheets and expenses.
      - Franchisor may make unannounced inspections of the outlet.
      - Licensor may audit Licensee's records once a year on thirty days' notice.
      - Customer may inspect Supplier's facilities at any time.
      - We can check your books to confirm that you have paid the right amount.
      - Supplier shall let Buyer's auditors examine its accounts.
      - Provider may verify Customer's use of the Software, on site or remotely.
      - The Company shall have access to the Agent's records during business hours.
      - Vendor may enter Customer's premises without notice to review its compliance.
    near_misses:
      - Neither party has a right to audit the other.
      - The Service includes an audit trail.
      - Each party shall keep proper books of account.
      - The Company shall appoint its auditors annually.
      - Customer has examined the Documentation before signing.
      - Information may be disclosed to a party's auditors.

  warranty-duration:
    clauses:
      - If it breaks within a year of delivery, we'll fix or replace it for free.
      - The quality guarantee period is 24 months from acceptance.
      - We guarantee our work for 30 days.
      - The Defects Liability Period is twelve months from practical completion.
      - The Goods will be free from faults for eighteen months after shipment.
      - "Warranty: 3 years, parts and labour"
      - For sixty days after go-live, the Deliverables will work as specified.
      - The Seller shall make good any defect that appears within two years of commissioning.
      - Our hardware is covered against manufacturing faults for six months.
      - You have 90 days from installation to claim under this warranty.
      - Supplier warrants that the Goods will be free from defects for twelve months from delivery.
      - The warranty period is 30 days.
      - For ninety days after installation the Software will perform as described in the Documentation.
      - We guarantee our work for two years.
      - Seller will repair or replace any Product that proves faulty within six months of purchase.
      - Warranty claims must be made within 60 days of acceptance.
      - The Equipment comes with a one-year warranty.
      - Provider warrants the Services for 45 days after they are performed.
    near_misses:
      - The Products are sold as is, with no warranty.
      - Each party warrants that it is duly organised.
      - This Agreement lasts twelve months.
      - Invoices are payable within 90 days.
      - The warranty does not cover misuse.
      - Support may be bought for one year at a time.

  indemnity:
    clauses:
      - Supplier shall defend, indemnify and hold harmless Customer from any third-party claim that the Products infringe intellectual property rights.
      - If someone sues you because of our software, we will defend you and pay what the court awards.
      - The Customer shall keep the Supplier fully indemnified against all liabilities, costs and expenses arising out of any claim by a third party relating to the Customer Materials.
      - Each party will indemnify the other against claims for bodily injury or property damage caused by its negligence.
      - Where a third party claims against Party A on account of Party B's products, Party B shall handle the claim and compensate Party A for all resulting losses.
      - You agree to cover our losses, including legal fees, if anyone brings a claim against us over your use of the service.
      - Vendor will at its own expense defend any suit brought against Client alleging infringement, and will pay any settlement or final judgment.
      - Distributor agrees to save Manufacturer harmless from all demands, actions and damages resulting from Distributor's representations to customers.
      - Licensee shall be indemnified by Licensor against any action alleging that use of the Marks violates another's rights.
      - To the fullest extent permitted by law, Contractor shall protect, defend and indemnify the Owner, its officers and employees from all claims arising from the Work.
      - The Consultant indemnifies the Company against any loss that it suffers from a third party's claim caused by the Consultant's breach.
      - Seller shall reimburse Buyer for all damages and attorneys' fees that Buyer must pay to others because of a defect in the Goods.
      - Provider will step in and defend Customer against Covered Claims and bear the resulting costs.
      - The Agent undertakes to make good to the Principal any sum that the Principal is held liable to pay to a third person through the Agent's fault.
      - Company hereby agrees to indemnify Executive Search Firm and its affiliates for Losses incurred in any proceeding brought by a third party.
      - The Service Provider shall on demand indemnify the Bank in respect of fines and third-party claims that follow from a breach of data protection law.
      - Subscriber will hold us harmless from any claim made by its end users.
      - Manufacturer assumes the defence of, and all liability for, product liability claims made against Reseller.
      - Each Party (the "Indemnifying Party") shall defend the other Party and its directors against Third Party Claims to the extent arising from the Indemnifying Party's wilful misconduct.
      - The Carrier shall hold the Shipper free and harmless from suits of every kind arising from the carriage.
      - We will protect you against claims that the product infringes a patent or copyright, and pay the damages finally awarded.
      - Tenant must compensate Landlord for, and defend it against, claims by visitors injured on the premises.
      - Developer shall indemnify and defend Publisher against any allegation that the Game is defamatory or infringing.
      - The Sponsor will provide indemnification to the Institution for claims by trial subjects.
      - Franchisee is to bear, and relieve Franchisor of, all liability to third parties arising from the operation of the outlet.
    near_misses:
      - Provider has no obligation to indemnify Customer for any claim.
      - The Supplier shall maintain professional indemnity insurance of £2 million.
      - The limits in this section do not apply to a party's indemnification obligations.
      - Sections 7 (Confidentiality) and 9 (Indemnification) survive termination.
      - The indemnified party shall give prompt written notice of the claim.
      - Vendor will not defend claims that result from Customer's modification of the Software.
      - "\"Losses\" means damages, liabilities, costs and expenses."
      - Licensor has the sole right to sue third parties for infringement of the Patents.
      - No third party may enforce this Agreement.
      - Seller warrants that the Goods do not infringe any third party's rights.
      - Neither party gives any indemnity under this Agreement.
      - The prevailing party may recover its attorneys' fees.

  liability-cap:
    clauses:
      - The most we will ever owe you is what you paid us in the last twelve months.
      - "General Cap Amount: two times the fees paid or payable in the preceding year"
      - Party B's compensation shall be limited to the total contract price.
      - Neither side has to pay the other more than £100,000 in total, whatever the claim.
      - The Supplier's entire exposure under this agreement is capped at 125% of the annual Charges.
      - You can recover from us only direct damages, up to US$50.
      - Each party's total liability is restricted to the greater of $1 million and three times the annual fees.
      - Damages payable by the Consultant shall in no case be more than the fee for the assignment.
      - Our responsibility for all claims together stops at the amount of your last invoice.
      - The ceiling on the Carrier's liability is 2 SDR per kilogram.
      - Provider's total liability is limited to the fees paid in the previous twelve months.
      - Neither party's liability shall exceed $1,000,000.
      - The most that we will ever have to pay you is £500.
      - Supplier is not liable for more than the price of the Goods.
      - Each party's aggregate liability is capped at twice the annual fees.
      - In no event will Vendor owe damages greater than the Contract Price.
      - Damages recoverable from Contractor shall be no more than 50% of the fee.
      - "Liability cap: USD 250,000"
    near_misses:
      - There is no limit on either party's liability.
      - Nothing in this agreement limits liability for death or fraud.
      - Expenses shall not exceed $5,000 without approval.
      - The Supplier is a limited liability company.
      - Contractor shall carry liability insurance with a limit of $2,000,000.
      - The Supplier is liable for all losses that its breach causes.

  liquidated-damages:
    clauses:
      - If you leave early, you pay half of the fees for the rest of the term.
      - For each day of late delivery, Party B shall pay a penalty of 0.1% of the contract price.
      - An early exit charge of three months' fees applies.
      - The Contractor shall pay or allow £2,000 for every week by which completion is late.
      - Cancel less than 14 days before the event and you forfeit the deposit.
      - The breaching party shall pay the other a fixed sum of $50,000, which is a genuine pre-estimate of loss.
      - On early termination all remaining subscription fees become due at once as agreed damages.
      - Client owes a kill fee of 25% if it cancels the project.
      - A break fee of S$200,000 is payable if the Buyer withdraws.
      - Each breach of this clause costs the Distributor a contractual penalty of EUR 10,000.
      - Supplier shall pay liquidated damages of $1,000 for each day of delay.
      - If Customer terminates early, it shall pay an early termination fee of $50,000.
      - On cancellation you must pay all the fees for the rest of the term.
      - Buyer forfeits the deposit if it fails to complete.
      - A party that breaches this clause shall pay the other a fixed sum of EUR 20,000.
      - If Client cancels within 30 days of the Event, it owes 75% of the price.
      - Contractor shall pay a penalty of 1% of the price for each week that completion is late.
      - Licensee shall pay an amount equal to six months' royalties if this Agreement is ended for its default.
      - An exit charge of three months' fees applies if you leave before the Minimum Period is over.
    near_misses:
      - Customer may terminate without penalty.
      - On termination Customer shall pay for the Services performed up to that date.
      - Customer may terminate without penalty or fee.
      - No liquidated damages are payable under this Agreement.
      - Either party may terminate if the other goes into liquidation.
      - The breaching party is liable for the other's actual damages.
      - On termination Customer shall pay for Services already performed.
      - Supplier shall pay any fines imposed on it by a regulator.

  insurance:
    clauses:
      - We carry at least $2 million of cyber cover and will keep it while we work for you.
      - You need to have public liability insurance.
      - Party B shall take out cargo insurance at its own expense.
      - The Supplier shall effect and keep in force professional indemnity cover of £5 million with a reputable insurer.
      - "Insurance minimums: commercial general liability of $1,000,000 per occurrence"
      - The Contractor must be insured against injury to its workers.
      - Each party will hold policies adequate to cover its liabilities under this agreement.
      - Vendor shall stay covered for errors and omissions for three years after the Term.
      - The Hirer shall insure the Equipment for its full replacement value.
      - Consultant is to have malpractice coverage in place before starting work.
      - Supplier shall maintain general liability insurance of at least $2,000,000.
      - Customer is responsible for insuring the Equipment.
      - Contractor must hold professional indemnity cover throughout the Term.
      - We will keep suitable insurance in place.
      - Each party shall carry the insurance that is usual in its industry.
      - Vendor shall name Buyer as an additional insured.
      - Tenant shall insure the Premises against fire and flood.
    near_misses:
      - Neither party is required to carry insurance.
      - Prices include freight and insurance.
      - Consultant is not eligible for the Company's health insurance.
      - Supplier shall ensure that the Goods are properly packed.
      - We are not an insurer, and our fees are not premiums.
      - The Customer is an insurance broker.

  confidentiality:
    clauses:
      - Each party shall hold the other's Confidential Information in strict confidence and shall not disclose it to any third party.
      - We'll keep your secrets, and you'll keep ours.
      - Each party undertakes that it shall not at any time disclose to any person any confidential information concerning the business, affairs or customers of the other.
      - Both parties shall bear the duty of confidentiality for the trade secrets learned in the course of the cooperation.
      - Recipient will protect Discloser's Confidential Information with at least reasonable care and use it only to perform this Agreement.
      - Consultant agrees not to reveal, during or after the engagement, any non-public information of the Company.
      - All technical and commercial information received from Seller shall be kept secret by Buyer.
      - You must not share our private business information with anybody else.
      - The Distributor shall treat as confidential all price lists, know-how and customer data supplied by the Manufacturer.
      - Neither party may divulge or make use of the other's proprietary information except as this Agreement allows.
      - The Supplier shall safeguard the Authority's information and shall not release it without written consent.
      - Information exchanged under this Agreement is confidential and may be passed only to employees who need to know it.
      - Without the written permission of Party A, Party B shall not leak any materials or data of Party A to a third party.
      - Licensee shall maintain the secrecy of the Source Code and the Documentation.
      - The Receiving Party shall not publish, communicate or otherwise make available the Disclosing Party's Confidential Information.
      - For five years after termination, each party will refrain from disclosing what it has learned about the other's business.
      - The parties' Mutual Non-Disclosure Agreement applies to all information disclosed under this Agreement and is incorporated here.
      - Agent owes Principal a duty of confidence in respect of all matters that come to its knowledge through the agency.
      - Contractor will not, and will ensure that its staff do not, disclose Client Information.
      - Anything marked confidential, or that is obviously confidential, has to be kept private by the party that receives it.
      - Franchisee acknowledges that the Manual is a trade secret and covenants never to disclose its contents.
      - Provider shall keep Customer's non-public information confidential using the same care that it uses for its own.
      - Each side agrees to guard the other's sensitive information and to use it for this project only.
      - No Confidential Information may be disclosed by the Vendor save to its professional advisers.
      - The Parties shall observe strict secrecy as to all documents and data exchanged between them.
    near_misses:
      - Feedback is not confidential, and we may use it freely.
      - Confidential treatment has been requested for the omitted portions of this exhibit.
      - The cap does not apply to a breach of the confidentiality obligations.
      - "\"Confidential Information\" means non-public information disclosed by one party to the other."
      - Either party may disclose the existence of this Agreement.
      - Nothing that you send us will be treated as confidential.
      - The confidentiality section survives termination.
      - Supplier shall provide such information as Customer reasonably requests.
      - Seller has disclosed all material litigation in Schedule 4.
      - Licensee shall keep accurate books and records.
      - Neither party has any duty of confidence in respect of information that is already public.
      - Strictly private and confidential

  third-party-beneficiary:
    clauses:
      - Our group companies can enforce these terms against you as if they had signed them.
      - Each Indemnified Person may enforce clause 12 under the Contracts (Rights of Third Parties) Act 1999.
      - The app store operator may rely on and enforce this licence against you.
      - Provider's licensors have the benefit of this Agreement and may sue on it.
      - The Customer's Affiliates are entitled to enforce the Supplier's obligations directly.
      - Data subjects can invoke these clauses against either party.
      - The Lender, though not a party, has the right to enforce Section 8.
      - This promise is made for the benefit of the End Users, who may claim under it in their own names.
      - The Manufacturer is an express beneficiary of the Reseller's undertakings.
      - Party A's subsidiaries may directly assert the rights of Party A hereunder.
      - Provider's licensors are third-party beneficiaries of this Agreement.
      - Customer's Affiliates may enforce this Agreement as if they were parties.
      - The Indemnified Persons are intended beneficiaries of Section 9.
      - The Lender has the right to enforce these terms directly.
      - This clause is for the benefit of the Company's directors, each of whom may rely on it.
      - Any member of the Buyer's group may sue on this contract under the Contracts (Rights of Third Parties) Act 1999.
    near_misses:
      - A person who is not a party has no right to enforce this Agreement.
      - This Agreement binds and benefits the parties' successors.
      - Nobody else has any rights under this agreement.
      - A person who is not a party has no right to enforce any term of it.
      - There are no third-party beneficiaries.
      - The Contracts (Rights of Third Parties) Act 1999 does not apply.
      - The Service may include third-party software.
      - This Agreement is for the sole benefit of the parties.

  force-majeure:
    clauses:
      - Neither party is liable for any delay or failure to perform caused by events beyond its reasonable control.
      - If something happens that we can't control, like a flood or a strike, we are not responsible for the delay.
      - A party prevented from performing by a Force Majeure Event is excused for as long as the event continues.
      - Where the contract cannot be performed because of earthquake, typhoon, war or another unforeseeable, unavoidable and insurmountable event, the affected party shall be exempted from liability.
      - Seller shall not be responsible for non-delivery due to fire, embargo, shortage of materials, labor disputes or acts of God.
      - The time for performance shall be extended by the period of any delay resulting from causes outside the affected party's control.
      - Neither party shall be in breach of this agreement if its failure results from epidemic, riot, governmental action or natural disaster.
      - Except for payment obligations, each party's duties are suspended during a force majeure.
      - The Supplier shall have no liability to the Customer if it is prevented from carrying on its business by acts, events or accidents beyond its reasonable control.
      - No default arises where performance is made impossible by war, terrorism, pandemic or failure of public utilities.
      - Provider is not answerable for outages caused by internet failures, power cuts or other circumstances that it could not reasonably prevent.
      - Performance is excused to the extent that it is hindered by an Excusable Delay.
      - Neither of us has to perform while a disaster outside our control makes it impossible.
      - The Carrier is relieved of its obligations in the event of perils of the sea, blockade or restraint of princes.
      - If an act of God prevents the Event from being held, neither party shall have any claim against the other.
      - In case of vis major, the obligations of the Parties shall be held in abeyance.
      - A party that is unable to perform because of an extraordinary event that it could not foresee or avoid will not owe damages.
      - The Contractor is entitled to an extension of time for delay caused by exceptionally adverse weather, civil commotion or strikes.
      - Delays attributable to fortuitous events shall not be counted against the party affected.
      - Licensor will be forgiven any lapse in performance that is due to hurricanes, sabotage or changes in law.
      - Neither Party shall be deemed to have defaulted by reason of circumstances not within its power to control, provided that it gives prompt notice.
      - Manufacturer may suspend or reduce deliveries without liability when its plant is affected by explosion, breakdown or similar contingency.
      - You can't hold us liable for failures caused by things outside our reasonable control.
      - The affected party shall be released from responsibility, in whole or in part, according to the effect of the force majeure.
      - Obligations that cannot be met owing to lockdown, quarantine or national emergency are postponed until the obstacle ends.
    near_misses:
      - Supplier must perform regardless of any force majeure event.
      - No event, whether or not beyond its control, excuses the Contractor from timely delivery.
      - "\"Control\" means ownership of more than half of the voting shares."
      - Vendor shall maintain a disaster recovery plan.
      - Tenant shall insure the premises against fire, flood and earthquake.
      - This Agreement remains in full force and effect.
      - Neither party is liable for indirect or consequential damages.
      - Time is of the essence.
      - Seller shall notify Buyer of any expected delay in delivery.
      - Risk of loss by fire or other casualty passes on delivery.
      - Each party shall protect information in its possession or control.
      - Supplier shall pay liquidated damages for each day of delay.

  post-termination:
    clauses:
      - For six months after this Agreement ends, Supplier shall help move the services to a new provider.
      - On expiry, Distributor may sell its remaining stock for ninety days.
      - Upon termination, Manufacturer shall buy back all unsold Products at cost.
      - Provider will keep supplying the Services for up to 120 days after termination if Customer asks.
      - After the contract ends we will give you reasonable transition assistance at our usual rates.
      - Vendor shall fill all orders accepted before the termination date.
      - Commissions remain payable for twelve months following termination.
      - Buyer may place a last-time order within 60 days after expiration.
      - Contractor shall hand over all work in progress and cooperate in an orderly wind-down when the engagement ends.
      - Supplier shall make spare parts available for five years after the Term.
    near_misses:
      - Termination does not affect accrued rights.
      - Either party may terminate on thirty days' notice.
      - Sections 7 and 9 survive termination.
      - Provider has no duty to assist after termination.

  most-favoured-nation:
    clauses:
      - If Supplier gives any other customer a lower price, it shall give Buyer the same price.
      - The prices are no less favourable than those offered to any comparable purchaser.
      - Customer shall always receive Vendor's best terms.
      - Licensor will offer Licensee any better royalty rate that it grants to a third party.
      - We promise that nobody buying similar volumes pays less than you.
      - Buyer is entitled to most favoured customer pricing.
      - Should Provider agree more advantageous conditions with someone else, this Agreement is amended to match them.
      - Seller warrants that the Price is the lowest at which it sells the Goods.
    near_misses:
      - Supplier may offer different prices to other customers.
      - Buyer receives a 5% discount on list prices.
      - Each party shall use its best efforts to promote the Products.
      - The courts shall not construe this Agreement more favourably to either party.

  volume-restriction:
    clauses:
      - Use above 10,000 API calls a day is charged at $0.01 a call.
      - If Customer has more than 50 users, it must buy additional seats.
      - The fee covers up to 200 hours, and further hours are billed at $150.
      - Storage beyond the included 1 TB incurs overage fees.
      - Orders that exceed 120% of the forecast need Supplier's consent.
      - If you go over your plan's limits, we will bill you for the excess.
      - The licence is limited to a maximum of five servers.
      - Athlete shall make no more than four appearances a year.
    near_misses:
      - Liability shall not exceed the fees paid.
      - There is no limit on the number of users.
      - Buyer shall order at least 100 units a month.
      - Expenses over $500 need a receipt.

  restriction-exceptions:
    clauses:
      - The restriction in Section 8 does not prevent Consultant from owning up to 2% of a listed competitor.
      - Despite the exclusivity above, Supplier may keep selling to its existing customers.
      - The non-compete does not apply to products that Distributor already sells.
      - Buyer may purchase from others while Supplier is unable to deliver.
      - Nothing in this clause prohibits an acquirer from carrying on its competing business.
      - The exclusive rights are subject to Licensor's right to use the Technology for research.
      - Sales to government bodies are excluded from the exclusive territory.
    near_misses:
      - Distributor shall not sell competing products.
      - The cap does not apply to fraud.
      - This Agreement is non-exclusive.

  non-disparagement:
    clauses:
      - Neither party shall disparage the other.
      - Consultant will make no negative public statements about the Company.
      - You must not say anything that harms our reputation.
      - Distributor shall not criticise the Products or bring the Brand into disrepute.
      - Each party agrees not to publish derogatory remarks about the other's business.
      - The Athlete shall not speak ill of Sponsor in any medium.
      - Customer shall not post unfavourable reviews of Provider.
    near_misses:
      - Licensee acknowledges the goodwill in the Marks.
      - Neither party shall issue a press release without consent.
      - Supplier has a good reputation in the trade.

  ip-assignment:
    clauses:
      - Consultant assigns to the Company all rights in the Work Product.
      - All Deliverables belong to Customer as soon as they are created.
      - Anything that you invent while working for us is ours.
      - The Software is a work made for hire and is owned by Client.
      - Title to any improvement made by Licensee vests in Licensor.
      - Developer transfers the copyright in the Code to Buyer on payment.
      - Customer will own the intellectual property in the results of the Services.
      - Contractor shall sign any paper needed to make the Company the owner of the Inventions.
    near_misses:
      - Each party keeps its own intellectual property.
      - Nothing in this Agreement transfers ownership of the Software.
      - Title to the Goods passes on delivery.
      - Neither party may assign this Agreement.

  licence:
    clauses:
      - Licensor grants Licensee a non-exclusive licence to use the Software.
      - We give you the right to use the app for your own business.
      - Customer may install and run the Program on its own computers during the Term.
      - The Company hereby licenses the Marks to Distributor for use in the Territory.
      - Provider grants Customer a limited right to access and use the Service.
      - You grant us a worldwide licence to host and display your content.
      - Owner permits Publisher to reproduce and distribute the Work.
      - Buyer receives a royalty-free licence under Seller's patents.
    near_misses:
      - No licence is granted by this Agreement.
      - Contractor shall hold every licence and permit that the law requires.
      - The licence fee is payable annually.
      - Supplier grants Buyer a discount of 5%.

  licence-transfer:
    clauses:
      - Licensor grants Licensee a non-transferable licence to use the Software.
      - The licence is personal to Customer and may not be sublicensed.
      - You may not lend, rent or pass on your right to use the app.
      - Licensee shall not assign or sublicense the licensed rights without consent.
      - Provider grants Customer a non-exclusive, non-sublicensable right to use the Service.
      - The rights granted in this section cannot be transferred to anyone else.
    near_misses:
      - Licensor grants Licensee a fully transferable and sublicensable licence.
      - Licensor grants Licensee a licence to use the Marks.
      - Data may not be transferred outside Canada.

  licensor-affiliates:
    clauses:
      - Licensor, for itself and its Affiliates, grants Licensee a licence under the Patents.
      - Seller shall cause its subsidiaries to license their know-how to Buyer.
      - The licence covers intellectual property owned by any company in Licensor's group.
      - Parent and its Affiliates hereby grant SpinCo a licence to the Retained Technology.
    near_misses:
      - Licensor grants Licensee and its Affiliates a licence to use the Software.
      - Licensor and its Affiliates are not liable for lost profits.

  licensee-affiliates:
    clauses:
      - Licensor grants Licensee and its Affiliates a licence to use the Software.
      - Customer's group companies may use the Service on the same terms.
      - Licensee may sublicense these rights to its subsidiaries.
      - The licence extends to any entity that controls or is controlled by Customer.
      - You may let your affiliates use the product.
    near_misses:
      - The licence does not extend to Customer's Affiliates.
      - Customer may assign this Agreement to an Affiliate.
      - Licensor grants Licensee a licence to use the Software.

  unlimited-licence:
    clauses:
      - Customer may allow an unlimited number of users to use the Software.
      - This is an enterprise-wide licence.
      - Licensee may make as many copies as it needs.
      - There is no limit on the number of devices on which you may install the app.
      - The subscription includes unlimited use of the Platform at all sites.
    near_misses:
      - Liability for fraud is unlimited.
      - The licence is for ten named users.

  perpetual-licence:
    clauses:
      - Licensor grants Licensee a perpetual licence to use the Software.
      - The licence is irrevocable.
      - Customer may use the Deliverables forever.
      - You give us a permanent right to use your feedback.
      - The rights granted here have no time limit and cannot be withdrawn.
      - On full payment the licence becomes perpetual and fully paid up.
    near_misses:
      - The licence is revocable and ends with this Agreement.
      - Each party irrevocably submits to the courts of London.
      - Payment shall be by irrevocable letter of credit.

  escrow:
    clauses:
      - Licensor shall deposit the source code with an escrow agent.
      - The source code will be released to Customer if Vendor becomes insolvent.
      - Supplier shall keep a current copy of the Software's source with an independent third party for Customer's benefit.
      - The parties shall sign a software escrow agreement within thirty days.
      - Developer will place the code and build instructions in escrow and update them each quarter.
    near_misses:
      - Licensee shall not try to derive the source code.
      - The purchase price shall be held in escrow until Closing.
      - Tenant shall pay a deposit of two months' rent.

  uncapped-liability:
    clauses:
      - The limits in this section do not apply to a breach of confidentiality.
      - Nothing in this Agreement limits liability for fraud, death or personal injury.
      - Licensee's liability for infringement is unlimited.
      - Except for its indemnities, neither party's liability shall exceed the fees paid.
      - There is no cap on what you owe us for misuse of the Service.
      - The cap does not cover gross negligence or wilful misconduct.
      - Supplier is liable without limit for loss of Customer's data.
      - Claims under Section 9 are excluded from the limitation of liability.
    near_misses:
      - Each party's total liability is limited to the fees paid.
      - The licence is for an unlimited number of users.
      - Supplier is a limited liability company.
      - Neither party is liable for indirect loss.

  governing-law:
    clauses:
      - English law applies to this agreement.
      - "Governing Law: Delaware"
      - The conclusion, validity and performance of this Contract are subject to the laws of the People's Republic of China.
      - We both agree that the law of Ontario controls.
      - The proper law of this Deed is that of Hong Kong.
      - Any dispute will be decided under Singapore law.
      - These terms are made under the laws of New South Wales.
      - California's rules, other than those on conflicts of law, apply to everything between us.
      - This contract shall be read and take effect according to Scots law.
      - The substantive law of Switzerland is chosen.
      - This Agreement is governed by the laws of England and Wales.
      - New York law applies.
      - "Governing law: State of Texas"
      - The laws of Germany govern this contract.
      - This Agreement is subject to Dutch law.
      - These terms shall be interpreted according to the law of Ontario.
    near_misses:
      - Each party shall comply with all applicable laws.
      - The Supplier is incorporated under the laws of Singapore.
      - Use of the API is governed by the Developer Policy.
      - The Order Form governs if it conflicts with these terms.
      - Some states do not allow the exclusion of implied warranties.
      - A party may disclose information where the law requires.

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
  - Supplier shall perform the Services with reasonable skill.
  - Seller shall deliver the Goods to Buyer's warehouse.
  - Vendor shall provide the services described in the Statement of Work.
  - Customer shall give Provider the access and information that it needs.
  - The Goods shall be packed so as to withstand transport.
  - Risk of loss passes on delivery.
  - Each purchase order shall state the quantity and the delivery date.
  - Contractor shall follow the site's safety rules.
  - The monthly fee is $4,000.
  - All prices are in euros and exclude tax.
  - Provider will send a status report every week.
  - Support is available on business days from nine to five.
  - Customer shall keep its passwords safe.
  - The Consultant shall supply its own tools.
  - Tenant shall keep the Premises clean.
  - Distributor shall use reasonable efforts to promote the Products.
  - Disputes go first to the parties' senior managers.
  - The courts of Singapore shall hear any dispute.
