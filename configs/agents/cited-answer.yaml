description: Answers a question from a collection, with checked citations. It needs no chat model.
# jurat run example:cited-answer "Who may terminate?" --input '{"collection": "demo"}'
nodes:
  - id: answer
    kind: retriever
    answer: true
    collection: "{{ input.collection }}"
    query: "{{ input.message }}"
