"""What the rule-based providers share: assertions, parties, synonyms and the gist of a clause."""
