"""The gateway's connections to runners on users' computers."""
