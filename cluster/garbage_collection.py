"""Sets how often Jurat's processes collect garbage."""

import gc


def collect_rarely() -> None:
    """Raises Python's threshold of 700 objects, at which collecting takes a fifth of the time to import."""
    gc.set_threshold(10_000)
