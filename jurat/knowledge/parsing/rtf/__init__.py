"""RTF, with its footnotes, headers, text boxes and tracked changes, which plain-text strippers drop."""

from jurat.knowledge.parsing.rtf.reader import RtfReader, read

__all__ = ["RtfReader", "read"]
