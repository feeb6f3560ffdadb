"""The servers that `jurat up` runs when no setting names another."""
