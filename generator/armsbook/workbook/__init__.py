"""Spreadsheet files in and out. Only this package touches openpyxl.

Reading imports it only where a file needs it, since that takes longer than reading most workbooks.
"""
