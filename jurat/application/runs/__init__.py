"""Starting runs, streaming their events, and answering what they ask of people."""
