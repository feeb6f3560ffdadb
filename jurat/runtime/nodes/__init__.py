"""The code of each kind of node. It may be replayed: whatever it must not repeat goes through the journal."""
