"""The payment channels, behind one interface."""
