"""One module for each group of commands. Each imports what is slow only when it runs."""
