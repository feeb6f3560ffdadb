description: A coordinator with one specialist who finds clauses and one who works out amounts and dates.
# jurat run example:contract-team "What would 20 days of late delivery cost?" --input '{"collection": "demo"}'
nodes:
  - {id: history, kind: memory}
  - id: lead
    kind: coordinator
    prompt: "{{ input.message }}"
    system: "The contracts are in the collection {{ input.collection }}. Name it in each brief."
    specialists:
      - name: researcher
        description: Finds and quotes clauses, and says which documents were not read.
        system: Quote each clause exactly, with its document and page.
        tools: [knowledge_search, parse_document]
      - name: analyst
        description: Works out amounts and dates from figures that the brief gives.
        tools: [calculator, date_time]
edges:
  - {from: history, to: lead}
