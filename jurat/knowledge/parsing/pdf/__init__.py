"""PDF: the text, pictures, form fields and annotations of each page."""
