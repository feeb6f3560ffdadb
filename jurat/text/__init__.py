"""Reads English and Chinese: sentences, numbers, amounts, dates, periods, headings, lists and negation.

It owns no facts and imports only the standard library. Every reader takes time linear in the text.
"""
