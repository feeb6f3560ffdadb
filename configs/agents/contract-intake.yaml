description: A contract comes in, a manager approves, and a ticket is filed.
# It needs a member named `manager`, and a tool named `file_ticket`: see docs/effects.md.
# jurat run example:contract-intake --document contract.pdf --input '{"collection": "attachments"}'
nodes:
  - id: terms
    kind: map
    items: ["Which law governs?", "When must invoices be paid?", "How can it be terminated?"]
    graph:
      nodes:
        - id: found
          kind: retriever
          collection: "{{ input.collection }}"
          documents: ["{{ document.name }}"]
          query: "{{ item }}"
          answer: true
          extractive: true
        - {id: said, kind: output, value: "{{ item }}\n{{ found.answer }}"}
      edges:
        - {from: found, to: said}
        - {from: found, to: said, when: abstained}
  - id: summary
    kind: render
    template: |-
      {{ terms.results | join('\n\n') }}{% if document.gaps %}

      Not read: {{ document.gaps | join('; ') }}{% endif %}
  - id: manager
    kind: approval
    approvers: [manager]
    prompt: "File a ticket for {{ document.name }}?\n\n{{ summary }}"
  - id: ticket
    kind: tool
    tool: file_ticket
    args:
      title: "Contract for signature: {{ document.name }}"
      text: "{{ summary }}\n\nApproved by {{ manager.by }}. {{ manager.reason }}"
  - {id: filed, kind: output, value: {filed: true, ticket: "{{ ticket }}"}}
  - {id: refused, kind: output, value: {filed: false, decision: "{{ manager }}"}}
edges:
  - {from: terms, to: summary}
  - {from: summary, to: manager}
  - {from: manager, to: ticket}
  - {from: ticket, to: filed}
  - {from: manager, to: refused, when: denied}
  - {from: manager, to: refused, when: expired}
