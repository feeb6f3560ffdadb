description: Asks a list of questions of one collection, and has a person sign off. It needs no chat model.
# jurat run example:checklist --input '{"collection": "demo", "questions": ["Which law governs?"]}'
nodes:
  - id: checks
    kind: map
    items: "{{ input.questions }}"
    concurrency: 2
    graph:
      nodes:
        - {id: found, kind: retriever, answer: true, collection: "{{ input.collection }}", query: "{{ item }}"}
        - {id: line, kind: output, value: "{{ item }}\n{{ found.answer }}\n{{ found.notice }}"}
      edges:
        - {from: found, to: line}
        - {from: found, to: line, when: abstained}
  - {id: report, kind: render, template: "{{ checks.results | join('\n\n') }}"}
  - {id: sign_off, kind: approval, prompt: "Are these findings right?\n\n{{ report }}"}
  - {id: out, kind: output, value: "{{ report }}\n\nSigned off by {{ sign_off.by }}."}
edges:
  - {from: checks, to: report}
  - {from: report, to: sign_off}
  - {from: sign_off, to: out}
