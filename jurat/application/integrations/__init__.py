"""Jurat as an MCP server and as an OpenAI-compatible chat API."""
