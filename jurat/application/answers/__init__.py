"""Search, and extractive and generated answers with checked citations."""
