"""The register of key terms: each contract's stored terms, and people's corrections of them.

The terms are derived from the documents and can be worked out again. A correction is a fact of its own.
"""
