"""The assistant: its turns, its tools, its voice and its schedules."""
