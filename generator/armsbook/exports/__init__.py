"""The tables as files for other programs: JSON, CSV and workbooks."""
