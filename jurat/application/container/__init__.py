"""The composition root, where services are built and given their dependencies.

`services` holds what the gateway and the run workers share. `gateway`, `worker` and `maintenance` add what
one kind of process needs, each in its own file so that a process imports no other's.
"""
