description: Reviews each contract of a matter that has no findings yet, or whose findings are out of date.
# jurat run example:review --input '{"matter": "deal"}'
nodes:
  - {id: plan, kind: tool, tool: review_plan, args: {matter: "{{ input.matter }}"}, timeout_s: 3600}
  - id: rows
    kind: map
    items: "{{ plan }}"
    graph:
      nodes:
        - id: review
          kind: tool
          tool: review_rows
          args: {matter: "{{ input.matter }}", rows: "{{ item }}"}
          timeout_s: 43200
          retries: 4
  - {id: status, kind: tool, tool: matter_status, args: {matter: "{{ input.matter }}"}}
edges:
  - {from: plan, to: rows}
  - {from: rows, to: status}
