"""What the providers that use a chat model share: windows of text, reply schemas and checked calls."""
