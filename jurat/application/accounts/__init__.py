"""How people come to have an account, and prove that it is theirs."""
