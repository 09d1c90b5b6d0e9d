"""The colour that goes with each mark in templates/marks. Each is at least 4.5:1 against white."""

COLOURS: dict[str, str] = {
    "blade": "#9c2a2a",
    "bow": "#2c6a3c",
    "arrow": "#0f6b72",
    "armour": "#46566b",
    "shield": "#24529c",
    "person": "#6a3d91",
    "rule": "#6b4f2f",
    "die": "#932d66",
    "flame": "#b04a0c",
    "star": "#7d6308",
}
