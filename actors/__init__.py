"""Stateful Ray actors. These files hold placement, concurrency and restart policy; owners hold the rules."""
