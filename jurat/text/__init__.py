"""Reads English and Chinese: sentences, numbers, amounts, dates, periods, headings, lists and negation.

`reading.Reading` puts these together for a contract, with its fields, defined terms and parties.

It owns no facts and imports only the standard library. Every reader takes time linear in the text.
"""
