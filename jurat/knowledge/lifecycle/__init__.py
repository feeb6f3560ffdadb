"""How versions get into generations and out again: the queue, the work, the manifests and the purge."""
