"""Sign-up, login, single sign-on and account recovery."""
