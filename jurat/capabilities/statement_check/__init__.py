"""Checks whether documents support or contradict a statement."""
