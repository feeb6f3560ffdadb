"""The agent runtime: agents, runs, plan versions, steps, the event log, and what a run asks of people.

A run's state is its journal, and a worker that holds the run's fence is the only one who appends to it.
Import from its modules: the gateway needs `runs`, `views` and `plans`, and only workers need `worker`.
"""
