"""From text at positions on a page, whether a PDF or OCR gave it, to paragraphs in reading order."""
