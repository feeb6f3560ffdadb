description: Plans a report on a reviewed matter, writes its sections in parallel, and says which failed.
# jurat run example:report --input '{"matter": "deal", "brief": "For the board"}'
nodes:
  - id: plan
    kind: tool
    tool: report_plan
    args: {matter: "{{ input.matter }}", brief: "{{ input.brief | default('') }}"}
  - id: sections
    kind: map
    items: "{{ plan }}"
    max_failures: 1000
    graph:
      nodes:
        - id: write
          kind: tool
          tool: report_section
          args: {matter: "{{ input.matter }}", section: "{{ item }}", place: "{{ index }}"}
  - id: close
    kind: tool
    tool: report_close
    args:
      matter: "{{ input.matter }}"
      sections: "{{ plan }}"
      results: "{{ sections.results }}"
      failed: "{{ sections.failed }}"
edges:
  - {from: plan, to: sections}
  - {from: sections, to: close}
