"""What cards and reference sheets say, apart from how paper or a page shows it."""
