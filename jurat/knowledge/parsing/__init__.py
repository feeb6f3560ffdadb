"""Turns a file into an Extraction: text, the places in it, and what could not be read.

`kinds`, `decoding`, `archives` and `isolation` are light enough for the gateway and the command line.
The readers, and the libraries behind them, load only in the parser's own process.
"""
