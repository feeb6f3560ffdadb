"""Database connections, migrations, blobs, jobs, wake-up signals, the outbox, encryption and settings.

Import from its modules: nothing is gathered here, so that a parser or a client that needs only an error
class does not load a database driver.
"""
