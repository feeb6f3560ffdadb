"""Speech to text and text to speech: one interface, its providers, and failover among them."""
