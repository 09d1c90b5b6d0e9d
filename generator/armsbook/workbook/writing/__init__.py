"""Writing workbooks, from plain descriptions of their sheets."""
