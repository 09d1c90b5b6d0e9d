"""Spreadsheet files in and out. Only this package touches openpyxl."""
