"""Combat tables from Excel to printed cards, a reference site and a dice roller."""
