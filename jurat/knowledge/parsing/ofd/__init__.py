"""OFD, the Chinese standard for signed documents. Its pages are redrawn as a PDF, and read as one."""
