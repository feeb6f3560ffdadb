description: A conversation that remembers lasting facts about you, and compacts itself as it grows.
# jurat run example:remembering "I work in euros" --session mine
nodes:
  - {id: memory, kind: memory, facts: 10, summary: true}
  - {id: reply, kind: agent}
edges:
  - {from: memory, to: reply}
