description: A conversation with a model. A graph with no nodes is one chat turn, with the session's history.
