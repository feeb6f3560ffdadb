"""Workbooks: XLSX, XLS, XLSB and ODS."""

from jurat.knowledge.parsing.sheets.workbook import read

__all__ = ["read"]
