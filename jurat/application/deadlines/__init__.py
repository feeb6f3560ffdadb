"""Lists deadlines, serves calendars, sends reminders, and answers questions about them."""
