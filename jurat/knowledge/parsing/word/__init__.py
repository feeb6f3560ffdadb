"""DOCX, read from its XML, as it looks with every tracked change accepted."""
