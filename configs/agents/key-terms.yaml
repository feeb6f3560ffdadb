description: Reads one contract's key terms into a fixed shape.
# jurat run example:key-terms "List the key terms." --document contract.pdf
nodes:
  - id: terms
    kind: agent
    system: Use null for whatever the document does not state.
    output_schema:
      type: object
      required: [parties, governing_law, notice_days]
      additionalProperties: false
      properties:
        parties: {type: array, items: {type: string}}
        governing_law: {type: [string, "null"]}
        notice_days: {type: [integer, "null"]}
