"""The register of key terms: keeping it up to date, reading it, correcting it and exporting it."""
