# Example sentences that the shipped model of `saas` is trained on. A model wrote them all, and none
# comes from a real contract. `clauses` are the item; `near_misses` share its words or subject and are not it.
# `other` is ordinary wording that is none of the items.
# An item that several starters share has its examples in one of their files only.
items:
  suspension:
    clauses:
      - Provider may suspend Customer's access to the Service if any invoice is more than 30 days overdue, after giving ten days' written notice.
      - We can lock your account at any time, without warning, if we think you have broken these rules.
      - The Supplier may, without liability, disable the Customer's password and access to all or part of the Services while the invoice remains unpaid.
      - Vendor reserves the right to suspend the Services immediately where Customer's use threatens the security or integrity of the platform.
      - If Party A fails to renew the fee on time, Party B has the right to stop providing the service.
      - Company may throttle, restrict or block API calls that exceed the limits in the Order.
      - If your payment fails, we'll pause your subscription until it is sorted out.
      - Licensor shall be entitled to withhold performance of the hosted services until the breach has been remedied.
      - Access may be suspended, with or without notice, in our sole discretion.
      - Operator may temporarily deactivate any User who it reasonably suspects has violated the Acceptable Use Policy.
      - Upon five business days' notice of non-payment, Service Provider may cut off Client's connection to the System.
      - We may freeze your workspace while we investigate a complaint.
      - Provider will try to notify Customer before suspending its account, but may suspend first in an emergency.
      - The Contractor may interrupt the Service where required to do so by law or by a regulator.
      - Failure to pay may result in suspension of your access.
      - In addition to its other remedies, Vendor may place the account in read-only mode until all arrears are paid.
      - The Platform is entitled to take measures including limiting functions, freezing the account and suspending service.
      - Subscriber's right to use the Software is automatically suspended for so long as any Fees are outstanding.
      - We may take your site offline if it puts an unreasonable load on our servers.
      - Host may discontinue service temporarily, having first warned Customer and allowed it seven days to put matters right.
      - Company may deny access to the Portal to Customer and its end users if Customer is in material breach.
      - Any suspension by the Supplier under this clause shall be limited to the extent and duration needed, and shall be preceded by notice where practicable.
      - Customer agrees that Provider can switch off the Service if Customer becomes insolvent.
      - You acknowledge our right to bar your log-in for suspected fraud.
      - Vendor may suspend or limit the Cloud Service for any reason on 48 hours' notice.
    near_misses:
      - Provider shall not suspend the Service while Customer is disputing an invoice in good faith.
      - The Supplier has no right to disable or withhold the Services for any reason during the Term.
      - The affected party's obligations are suspended for as long as the force majeure event continues.
      - Customer may deactivate a User through the admin console.
      - Either party may terminate this Agreement for material breach on thirty days' notice.
      - You can pause your own subscription for up to three months.
      - Contractor certifies that it has not been suspended or debarred from government contracting.
      - The Software contains no disabling code, time bomb or virus.
      - Provider will give five days' notice of scheduled maintenance.
      - Customer shall restrict access to the Service to its Authorised Users.
      - The Controller may suspend transfers of Personal Data if the Processor breaches these Clauses.
      - We will never lock you out of your data because of a billing dispute.

  changes-to-terms:
    clauses:
      - Provider may modify this Agreement at any time by posting a revised version on its website.
      - We may update these terms from time to time, and if you keep using the service you accept the new ones.
      - The Supplier reserves the right to vary these Conditions on giving the Customer 30 days' notice.
      - Continued use of the Services after a change takes effect constitutes acceptance of the amended Terms.
      - Party B has the right to revise this agreement and the platform rules unilaterally, and the revision takes effect upon announcement.
      - Vendor may amend the Acceptable Use Policy and the Service Level Agreement in its sole discretion.
      - These terms can change, so please check this page regularly.
      - Company may replace this Addendum with a new version, which will bind Customer from the date of publication.
      - Changes that we make to this contract become effective ten days after we email you about them.
      - Customer will be deemed to have agreed to any revised terms unless it objects within fourteen days.
      - Licensor is entitled to alter, add to or delete any provision hereof without Licensee's consent.
      - If you don't like a change we make to these terms, your only option is to cancel.
      - The Processor may update this DPA where it considers that necessary to reflect changes in law or in its services.
      - The version of the Terms of Service published at the time of each renewal shall govern that renewal, and Operator may revise it at will.
      - We sometimes rewrite our terms, and the latest version always applies.
      - Service Provider can make changes to the Policies, which form part of this Agreement, without prior notice.
      - Subscriber agrees to be bound by such amendments as Company may notify from time to time.
      - The Bank may supplement or change these terms and conditions by displaying a notice on its portal.
      - Your use of the Platform is subject to the Online Terms, as we may revise them from time to time.
      - Provider may impose additional or different conditions on use of the Service by notice in the admin console.
      - We have the right to change any part of this agreement, and will tell you of changes that we judge to be material.
      - The Supplier may at its option issue updated standard terms, which shall supersede these.
      - No signature by Customer is needed for an update of these Terms by Vendor to take effect.
      - By logging in after we post modifications, you consent to the modified agreement.
      - Host may from time to time adjust the provisions of this Agreement by written notice to Client.
    near_misses:
      - This Agreement may be amended only by a written instrument signed by both parties.
      - No variation of this Agreement is effective unless it is in writing and signed by the parties.
      - Provider may not change these terms without Customer's written consent.
      - We will not change these terms during your subscription.
      - Either party may change its address for notices by telling the other.
      - Provider may update the Software to fix bugs and add features.
      - Customer shall not modify, adapt or translate the Service.
      - Terms posted on Vendor's website or in a click-through have no effect, even if a User accepts them.
      - The parties shall negotiate in good faith any changes needed to comply with new data protection laws.
      - You can change your plan at any time in the billing settings.
      - References to a statute are to that statute as amended from time to time.
      - Either party may propose a change by submitting a change request.

  fee-increases:
    clauses:
      - Provider may increase the Fees at each renewal by up to 7% on sixty days' notice.
      - We can change our prices at any time, and the new price applies from your next billing date.
      - The Supplier shall be entitled to raise the Subscription Fees at the start of each Renewal Period upon 90 days' prior notice.
      - Fees for any renewal term will be at Vendor's then-current list prices.
      - On each anniversary of the Effective Date the Charges shall be adjusted in line with the Retail Prices Index.
      - Party B has the right to adjust the charging standard according to market conditions.
      - An annual uplift of 5% applies to all recurring charges.
      - Per-unit pricing during a renewal term will increase by no more than three percent over the prior term.
      - Prices are subject to change on thirty days' notice.
      - Company reserves the right to revise its rates and to introduce new charges at the end of the Initial Service Term.
      - Your plan may cost more when it renews; we'll email you first.
      - The annual fee escalates by the greater of 4% and the change in the Consumer Price Index.
      - Licensor may pass through to Licensee any increase in its third-party hosting costs.
      - Any increase in the subscription price shall not exceed 10% in a contract year.
      - "Fee Increase on Renewal: up to 8%"
      - The Service Provider may review the tariff once in every twelve months and notify the Client of the revised amounts.
      - Discounts apply to the first term only, after which Subscriber will pay the standard rate then in effect.
      - Operator may reprice the Services if Customer reduces its volume at renewal.
      - From the second year onward, the monthly charge goes up by six per cent each January.
      - We may put up our fees by giving you one month's notice.
      - Vendor can amend the price schedule by posting a new one on its website.
      - Renewal pricing may be higher than the pricing in this Order, but by no more than CPI plus 2%.
      - The Fees are indexed yearly and the Supplier may apply the indexation without the Customer's agreement.
      - After the first 24 months, Host may modify the hosting charges once a year.
      - Customer agrees that the license fee will rise automatically by 3% upon each extension.
    near_misses:
      - The Fees are fixed for the Term and shall not be increased.
      - Provider may not raise its prices without Customer's written agreement.
      - Customer may increase the number of Users at any time by placing an Order.
      - Fees are exclusive of VAT and other taxes.
      - We will never raise the price of your plan while you stay subscribed.
      - Customer shall pay the Fees set out in the Order Form annually in advance.
      - Overdue fees bear interest at 5% above the base rate.
      - Provider may increase the storage limits of the Service from time to time.
      - Reseller is free to set its own resale prices.
      - A 10% discount applies to subscriptions paid yearly.
      - The Agreement renews for successive one-year terms unless either party gives notice.
      - Usage above the committed volume is charged at $0.02 per call.

  service-levels:
    clauses:
      - Provider will make the Service available at least 99.9% of the time in each calendar month.
      - We promise 99.95% uptime.
      - The Supplier shall ensure that the Hosted Services achieve Availability of not less than 99.5%, measured quarterly and excluding Permitted Maintenance.
      - Vendor will use commercially reasonable efforts to meet a Monthly Uptime Percentage of 99.0%.
      - "Target Uptime: 99.9%"
      - Party B guarantees that the annual availability rate of the system shall be no lower than 98%.
      - The Platform shall be operational and accessible 24 hours a day, seven days a week, for 99.7% of each month.
      - Unscheduled downtime will not exceed 43 minutes in any month.
      - Our goal is to keep the app up and running 99% of the time, apart from planned maintenance.
      - Company commits to a service level of 99.99% availability for the production API.
      - The Contractor shall maintain system uptime of ninety-nine and one-half percent (99.5%) during Business Hours.
      - During the Subscription Term the Cloud Service will meet or exceed the availability levels in the Service Level Agreement.
      - The Service Provider warrants that the portal will be reachable for a minimum of 97 per cent of Core Hours.
      - Licensor shall host the Software so that it is Available 99.8% of the minutes in each billing cycle.
      - You can expect the service to be online for at least 99.9% of every month.
      - The availability commitment for the Enterprise plan is 99.95%.
      - Operator undertakes that outages shall total no more than four hours per calendar quarter.
      - The System must be capable of use by Authorised Users for 99.6% of the Measurement Period.
      - Supplier shall provide the Services so as to meet the Uptime Service Level of 99.9% in every Service Period.
      - At least 99.5% of valid requests in a month will be served successfully.
      - We will keep the network available 100% of the time, excluding scheduled maintenance.
      - Host agrees that the Website will be accessible to internet users no less than 98.5% of the time, averaged over thirty days.
      - The SaaS Services shall have a minimum monthly availability of 99.9%.
      - Service availability shall not fall below 99% in any rolling three-month period.
      - Provider's uptime guarantee is 99.9%, calculated as total minutes less Downtime, divided by total minutes.
    near_misses:
      - Provider does not warrant that the Service will be uninterrupted or error-free.
      - The Service is provided "as is" and "as available".
      - No service level or uptime commitment applies to beta features or free trials.
      - "\"Downtime\" means a period in which the Service cannot be reached from the internet."
      - Scheduled maintenance takes place on Sundays between 02:00 and 04:00 UTC.
      - Vendor will make the Documentation available to Customer online.
      - Support is available by email from 9 a.m. to 5 p.m. on business days.
      - We can't guarantee any particular level of availability.
      - Orders are subject to the availability of stock.
      - Late amounts bear interest at 1.5% per month.
      - Customer must claim a credit within 30 days after the end of the month concerned.
      - Customer is responsible for the availability of its own network connection.

  service-credits:
    clauses:
      - If Provider fails to meet the Uptime Commitment in a month, Customer will receive a credit of 10% of that month's fees.
      - When we miss our uptime promise, we'll take money off your next bill.
      - The Supplier shall credit the Customer with the Service Credits set out in Schedule 3 for each Service Level Failure.
      - For each full hour of Downtime, Vendor will refund one day's subscription charges.
      - Customer is eligible for SLA Credits of 5%, 10% or 25% of the monthly fee, depending on how far availability fell short.
      - Where the availability rate is lower than the agreed standard, Party B shall compensate Party A with vouchers equal to 15% of the monthly service fee.
      - Company will extend the Subscription Term by three days at no charge for every month in which uptime is below 99.9%.
      - The Charges shall be reduced by two per cent for each 0.1% by which Availability is below the target.
      - Service Credits accrue automatically and shall be shown as a deduction on the next invoice.
      - If the platform is down for longer than the SLA allows, you can ask for a pro-rated rebate.
      - Client may set off against the Fees the performance credits that result from missed service levels.
      - In the event of an Outage lasting more than thirty minutes, Subscriber shall be entitled to an outage allowance.
      - Licensee's sole remedy for a failure to meet the Availability Target is a credit calculated under the table below.
      - The Contractor shall pay the Agency an amount equal to 5% of the monthly invoice for each performance standard that it misses.
      - We will issue a credit note for any month in which the Service falls short of the service levels.
      - Upon Customer's request within thirty days of an availability shortfall, Provider shall apply a Service Credit to Customer's account.
      - No fee is payable for any day on which the System is unavailable for more than four hours.
      - Failure to achieve a Key Performance Indicator entitles the Buyer to an abatement of the Service Charges.
      - If monthly uptime is under 95%, you get that month free.
      - Operator shall reimburse the portion of the hosting fee that corresponds to the period of unavailability.
      - Credits for missed response times are 2% of the monthly support fee per incident, up to 20%.
      - Any unused downtime credits will be paid to Customer in cash when the Agreement ends.
      - Should the Service Provider fall below the Minimum Service Level, the Bank shall be granted a discount on the following quarter's fees.
      - Uptime of 99.0% to 99.9% earns a 10% credit, and uptime below 99.0% earns a 30% credit.
      - Vendor owes Customer a Service Level Credit whenever Actual Availability is less than Committed Availability.
    near_misses:
      - Customer is not entitled to any credit or refund for downtime.
      - All fees are non-refundable and payment obligations are non-cancellable.
      - You authorise us to charge your credit card each month.
      - Unused API credits expire at the end of the Subscription Term.
      - Provider will make the Service available 99.9% of the time.
      - Supplier may run a credit check on the Customer before accepting an Order.
      - No service credits are offered on the Starter plan.
      - If Customer terminates for breach, Vendor will refund prepaid fees for the rest of the term.
      - We will give you a $50 credit for each new customer that you refer.
      - Provider shall report on its performance against the service levels monthly.
      - Seller shall credit Buyer for any Products returned as defective.
      - We are not liable for outages caused by your internet provider.

  service-warranty:
    clauses:
      - Provider warrants that the Service will perform materially in accordance with the Documentation.
      - We promise that the product will do what our help pages say it does.
      - The Supplier undertakes that the Services will be performed substantially in accordance with the Specification and with reasonable skill and care.
      - Vendor represents and warrants that it will not materially decrease the functionality of the Cloud Service during the Subscription Term.
      - Party B guarantees that the functions of the system conform to the description in Annex 1.
      - Company warrants to Subscriber that the Platform, when used as authorised, will operate in all material respects as described in the user guide.
      - The Hosted Software shall be free from material defects and shall meet the Functional Requirements throughout the Term.
      - Licensor warrants that the SaaS Services will conform to their published specifications.
      - During your subscription, the app will work substantially as advertised.
      - The Contractor warrants that the Solution is fit for the purposes set out in the Statement of Requirements.
      - Provider assures Customer that the features listed in the Order Form will function as stated there.
      - We warrant that the Subscription Service will be provided in a manner consistent with generally accepted industry standards and with its documentation.
      - The Service Provider covenants that the System shall at all times comply with the Service Description.
      - Operator gives a warranty that the API will behave as its technical reference describes.
      - Supplier warrants that no update will remove or materially degrade a core feature of the Service.
      - For so long as Client pays the Fees, the Application will run without material error.
      - Each release of the Software is warranted to match the then-current product description.
      - Vendor further warrants that the Services will achieve in all material respects the functionality described in the Documentation.
      - "We stand behind our service: it will work as set out in your plan, and if it doesn't we will fix it."
      - The Company shall ensure that the online services correspond to their description and are of satisfactory quality.
      - Provider's warranty is that the Product will substantially conform to the Specifications under normal use.
      - The Supplier represents, warrants and undertakes that the Platform will provide the facilities and functions set out in the Proposal.
      - It is a term of this Agreement that the Cloud Services operate in conformity with the User Manual.
      - Host warrants that the hosted environment will perform as specified in Exhibit A.
      - Developer guarantees proper operation of the subscribed modules in line with the agreed specification.
    near_misses:
      - The Service is provided "as is", without warranty of any kind.
      - Provider does not warrant that the Service will meet Customer's requirements or operate without interruption.
      - Each party warrants that it has the authority to enter into this Agreement.
      - Customer warrants that it has all rights needed to submit Customer Data.
      - Customer shall use the Service in accordance with the Documentation.
      - We make no promises about how the product will perform.
      - Vendor disclaims all implied warranties, including merchantability and fitness for a particular purpose.
      - "\"Documentation\" means the online user guides for the Service, as updated from time to time."
      - The warranty does not apply to problems caused by misuse or by third-party products.
      - We may change or remove features at any time.
      - Provider warrants that it will comply with anti-bribery laws.
      - Beta features may not work as described.

  data-ownership:
    clauses:
      - As between the parties, Customer retains all right, title and interest in and to Customer Data.
      - Your data is yours.
      - You own everything you upload to the platform, and nothing in these terms changes that.
      - The Client shall own all rights in the Client Materials and in any data generated from them by the Services.
      - Subscriber Content is and shall remain the sole and exclusive property of Subscriber.
      - Vendor acknowledges that it acquires no ownership interest in Agency Data.
      - We don't claim ownership of the files, messages or records that you store with us.
      - All Intellectual Property Rights in the Customer's Data vest in the Customer on creation and remain so vested.
      - Title to the Hosted Data shall at no time pass to the Supplier.
      - To the extent permitted by law, Customer (a) keeps its ownership rights in Input and (b) owns all Output.
      - Except for the limited rights granted in this Agreement, Licensee reserves all rights in the information that its Users submit to the Cloud Service.
      - The University is the owner of all Institutional Data, including student records, whether held on its own systems or on the Contractor's.
      - Party A shall have ownership of all business data stored on the platform by Party A and its end users.
      - "What's yours stays yours: we get no rights in your content beyond those needed to run the service."
      - Nothing in this Agreement transfers to Provider any proprietary right in Customer Content.
      - The Supplier agrees that the Buyer Data belongs to the Buyer and that the Supplier has no lien over it.
      - Customer exclusively owns Customer Data and all reports and results derived from it.
      - You keep the copyright and any other rights that you already hold in material you post through the Services.
      - Ownership of the Merchant's transaction records rests with the Merchant at all times.
      - The Bank's data, in whatever form, remains the Bank's asset notwithstanding that it is processed on the Service Provider's equipment.
      - Company will own the Platform and Customer will own the Customer Data.
      - Client Data shall be treated as the property of the Client both during and after the Subscription Term.
      - If any right in Tenant Data should vest in the Operator, the Operator hereby assigns it to the Tenant.
      - Each Participant continues to hold all rights in the datasets it contributes to the hosted workspace.
      - You or your licensors own all right, title and interest in Your Content.
    near_misses:
      - Provider owns all right, title and interest in the Service, the Documentation and all improvements to them.
      - "\"Customer Data\" means electronic data and information submitted by or for Customer to the Services."
      - Customer is solely responsible for the accuracy, quality and legality of Customer Data.
      - All Usage Data is the property of Vendor.
      - Any data that you upload becomes our property once it is submitted.
      - We own any feedback, ideas or suggestions that you send us.
      - Customer grants Provider a non-exclusive licence to host, copy and display Customer Data in order to provide the Service.
      - You confirm that you have all the permissions needed to upload your content.
      - Supplier shall back up the Client Data daily.
      - Company shall own all data collected or generated through the Platform, and Subscriber shall have no rights in it.
      - Title to the Equipment passes to the Customer on payment in full.
      - We may remove content that infringes somebody else's rights.

  data-use:
    clauses:
      - Provider may use Customer Data in aggregated and de-identified form for any lawful business purpose.
      - We use the information in your account to improve our products and to develop new ones.
      - Customer grants Vendor a perpetual, irrevocable licence to use, reproduce and create derivative works from Customer Content for Vendor's own purposes.
      - The Supplier shall be entitled to compile anonymised statistics from the Client Data and to publish or sell them.
      - Company may collect and analyze data relating to the use and performance of the Services, including information concerning Customer Data, and is free to use it to enhance its offerings.
      - You agree that we can share your data with our advertising partners.
      - Nothing in this Agreement restricts Licensor from using data derived from Licensee's use of the Software for benchmarking and industry reports.
      - Party B has the right to mine and commercially exploit the data generated on the platform after desensitisation.
      - Subscriber authorizes Operator to combine Subscriber Data with that of other customers to create insights products.
      - The Processor may further process Personal Data as an independent controller for product development, business intelligence and marketing.
      - We might look at what you store with us to work out which features to build next.
      - Customer acknowledges that Provider monitors Customer's use of the Service and may exploit the resulting Usage Data without restriction or payment.
      - Vendor may de-identify Protected Health Information and use or disclose the resulting data for research and commercial purposes.
      - Your content may be used by us and our affiliates to promote, improve and expand our services.
      - The Client consents to the Service Provider's use of transaction data for market research.
      - Notwithstanding anything to the contrary, Company shall have the right to retain and use Aggregate Data during and after the Term.
      - Contact details of Authorised Users may be used by the Supplier to send offers about its other products.
      - By submitting material you give us a worldwide, royalty-free, sublicensable right to use it in any way in connection with our business.
      - Provider is permitted to generate Derived Data from Customer Data and to license it to third parties.
      - Telemetry and Customer Content may be analysed to maintain, improve and enhance Provider's products and services.
      - Customer instructs Processor to anonymise Personal Data so that Processor can use the result for its own analytics.
      - We reserve the right to monetise non-identifying information drawn from your records.
      - The Contractor may include Agency data in its cross-customer database for the benefit of its other clients.
      - Service Provider may use Personal Information internally to build or improve the quality of its services.
      - The Merchant hereby permits the Platform to draw on sales and shopper data to produce trend reports for sale.
    near_misses:
      - Provider will not use Customer Data for any purpose other than providing the Service.
      - We never sell your data or use it for advertising.
      - Vendor shall not aggregate, de-identify or otherwise derive data from Customer Data without Customer's prior written consent.
      - Customer grants Provider a limited licence to host and transmit Customer Data solely as needed to deliver the Services to Customer.
      - Customer may use the reports generated by the Service for its internal business purposes.
      - The Supplier is prohibited from mining the Client Data for its own benefit.
      - We may use any feedback or suggestions you give us without owing you anything.
      - "\"Aggregated Data\" means data that does not identify Customer or any individual."
      - Customer shall not use the Service for benchmarking or to develop a competing product.
      - The Processor has no right to use the Personal Data for its own purposes, including analytics or marketing.
      - Provider may access Customer's account to respond to a support request.
      - The aggregate fees for each year are set out in the Order Form.

  model-training:
    clauses:
      - Provider may use Customer Content to train, tune and improve its machine learning models.
      - We use your prompts and the responses to them to make our AI better.
      - Customer grants Vendor the right to use Inputs and Outputs as training data for Vendor's algorithms.
      - Usage Data and Customer Content may be used to develop, train or enhance artificial intelligence models that are part of Provider's products, including third-party components.
      - Unless you opt out in your settings, your conversations will be used for model training.
      - The Supplier shall be entitled to feed the Client Data into its neural networks for the purpose of refining their accuracy.
      - Party B may use the data uploaded by Party A for algorithm optimisation and large model training.
      - You agree that recordings and transcripts can help teach our speech recognition systems.
      - Company may fine-tune its foundation models on de-identified Subscriber Data and will own the resulting weights.
      - Customer acknowledges that the Service learns from the documents processed by all customers, including Customer's, and that such learnings belong to Licensor.
      - The licence in this section extends to machine learning, including the creation of training, validation and test sets from Your Content.
      - Nothing in this Agreement prevents Provider from using Customer Data to improve its predictive models.
      - The Controller authorises the Processor to process Personal Data to develop and test its artificial intelligence systems.
      - Our reviewers may read and annotate samples of your content so that our models can learn from them.
      - We and our AI partners may train generative models on anything you submit on the free plan.
      - Vendor reserves the right to retrain its classifiers using images submitted through the API.
      - Corrections made by Users are incorporated into the Operator's shared extraction engine in order to train it.
      - Client consents to the use of its call data for the training of automated decision-making tools offered to other clients.
      - Service Provider is free to build large language models from the text that passes through the Platform.
      - Customer Materials may form part of the corpus on which Company's AI Features are trained.
      - By enabling the assistant, you permit us to use your workspace for reinforcement learning and model evaluation.
      - Provider has no duty to untrain or delete any model that it has trained on Customer Data, and may keep using it after termination.
      - The Licensor can use anonymised Licensee data to calibrate its scoring algorithms.
      - Subscriber hereby licenses its data to Company for text and data mining and for deep learning research.
      - Data you give us helps train the machine-learning features that all our customers use.
    near_misses:
      - Provider will not use Customer Data to train any artificial intelligence or machine learning model.
      - We don't train our models on your content.
      - Customer Content is never used to improve Vendor's or any third party's AI systems.
      - The Supplier shall not, and shall ensure that its subcontractors do not, use Client Data for model training without the Client's prior written consent.
      - Customer shall not use Output to develop or train a model that competes with Provider.
      - Vendor will provide two days of on-site training for Customer's administrators.
      - The Service uses machine learning, and its output may be inaccurate.
      - Processor shall train its personnel annually on the handling of Personal Data.
      - Nothing in this Agreement gives Company any right to train algorithms on Subscriber Data.
      - "\"AI Features\" means functions of the Service that rely on large language models."
      - Provider may change its pricing model at renewal.
      - Use of Personal Data for the training of machine-learning systems is prohibited.

  publicity:
    clauses:
      - Provider may use Customer's name and logo on its website and in its marketing materials.
      - We'd love to show you off, and you agree that we can list you as a customer.
      - The Customer grants the Supplier a licence to display its trade marks in the Supplier's promotional literature.
      - Vendor may identify Client as a user of the Services in sales presentations and investor communications.
      - Party B is entitled to cite Party A as a successful case in its publicity.
      - Company may issue a press release announcing that Subscriber has selected the Platform.
      - Unless you tell us otherwise by email, we may put your logo on our home page.
      - Customer agrees to take part in a case study and to act as a reference for Provider's prospects.
      - Licensor shall be free to mention Licensee in its client lists.
      - You give us permission to say publicly that you use our product.
      - The Service Provider may refer to the Client and describe the project in tenders, brochures and award entries.
      - Customer consents to Vendor's use of its brand in advertising.
      - Operator has the right to publicise the existence of this relationship, including on social media.
      - By subscribing you allow us to feature your company name in our customer gallery.
      - Provider can include Customer's trade name and a quotation from Customer in its promotional campaigns.
      - Subscriber hereby authorises Company to name it as a subscriber at trade shows.
      - Either party may name the other as its customer or supplier in its marketing.
      - During the Term, Host may reproduce Client's logo for the purpose of promoting Host's business.
      - We may tell others that you are our client.
      - The Supplier may publish a testimonial and success story about the Customer's deployment without further approval.
      - Customer's marks may appear in Vendor's roster of customers and in its earnings announcements.
      - No consent is needed for the Contractor to disclose the Buyer's name in its credentials.
      - "Logo rights: Provider may display Customer's logo to identify Customer as a user of the Product."
      - Merchant permits the Platform to showcase Merchant's store in the Platform's advertisements.
      - You grant us a royalty-free right to use your business name and branding for publicity.
    near_misses:
      - Neither party may use the other's name or logo without its prior written consent.
      - Provider shall not identify Customer as a customer in any marketing material.
      - We will ask before we put your logo on our website.
      - Customer shall not remove any logo or proprietary notice from the Service.
      - Each User must have a unique user name and password.
      - Provider's name and logo are trademarks of Provider.
      - The Supplier shall make no public announcement about this Agreement without the Customer's approval.
      - Customer may upload its logo to customise the look of its portal.
      - We may send you marketing emails, from which you can unsubscribe.
      - Nothing in this Agreement grants Vendor any right to use Client's trademarks.
      - Provider's customer lists and marketing plans are its Confidential Information.
      - Customer shall give its full legal name and address when it registers.

other:
  - This Agreement is entered into by the Provider and the Customer identified in the Order Form.
  - Please read these terms carefully.
  - Capitalised words have the meanings given in Section 14.
  - "\"User\" means an individual whom Customer has authorised to use the Service."
  - You must be at least 18 years old to open an account.
  - Customer is responsible for all activity under its accounts.
  - Customer shall not use the Service to send spam or to store malicious code.
  - Don't try to break, overload or probe our systems.
  - The Service may interoperate with third-party applications, which are subject to their own terms.
  - Provider will answer support tickets in the order in which they arrive.
  - Customer shall provide the equipment and internet connection needed to reach the Service.
  - If the Order Form conflicts with these terms, the Order Form prevails.
  - The parties are independent contractors.
  - Headings are for convenience only.
  - If a court finds part of this Agreement unenforceable, the rest remains in effect.
  - A failure to enforce a right is not a waiver of it.
  - This Agreement is the parties' entire agreement on its subject.
  - Notices must be in writing and sent to the addresses on the cover page.
  - The parties may sign this Agreement electronically and in counterparts.
  - Each party shall comply with export control and sanctions laws.
  - The Software is commercial computer software for the purposes of government procurement rules.
  - Customer is responsible for sales, use and withholding taxes.
  - Terms printed on a purchase order are void.
  - Professional services will be described in a statement of work.
  - Each party shall appoint a relationship manager.
  - You can add seats from the billing page.
  - Open-source components are listed in the Documentation.
  - Neither party has offered or received a bribe in connection with this Agreement.
  - If you accept these terms for a company, you confirm that you have authority to bind it.
  - Questions about these terms can be sent to our legal team.
  - The Supplier shall hold a kick-off meeting with the Customer's project team.
  - Customer's Affiliates may place their own Orders.
  - The mobile app may download updates automatically.
  - Onboarding includes configuration of one production environment and one sandbox.
  - We respond to notices of alleged copyright infringement.
  - The words "including" and "for example" do not limit what precedes them.
  - Customer shall keep its billing contact details up to date.
  - Signed by the parties' authorised representatives.
  - Thank you for choosing our product.
  - Customer's purchase does not depend on the delivery of any future feature.
