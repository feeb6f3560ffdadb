"""The steps of `jurat demo`."""
