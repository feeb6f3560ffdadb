"""The program that offers a user's own folders to their agents."""
