"""The HTTP API. A route parses, calls one owner or application function, and returns."""
