"""Tools on a user's own computer. Calls reach the gateway that holds its socket through PostgreSQL."""
