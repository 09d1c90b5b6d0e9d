"""The rule language: dice notation, formulas, their working and their odds."""
