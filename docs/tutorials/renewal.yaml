description: Finds a contract's renewal clause, and files a ticket about it.
nodes:
  - id: clause
    kind: retriever
    collection: attachments
    documents: ["{{ document.name }}"]
    query: Does the agreement renew automatically?
    answer: true
    extractive: true
  - id: ticket
    kind: tool
    tool: file_ticket
    args:
      title: "Renewal: {{ document.name }}"
      text: "{{ clause.citations[0].quote }}"
edges:
  - {from: clause, to: ticket}
