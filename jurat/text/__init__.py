"""Reads English and Chinese text: sentences, numbers, amounts, dates, periods, section numbers and negation.

It owns no facts and imports only the standard library. Every reader takes time linear in the text.
"""
