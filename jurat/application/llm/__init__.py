"""What calls to a chat model share: the preflight, typed replies and token streams."""
