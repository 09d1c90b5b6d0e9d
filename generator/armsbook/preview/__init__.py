"""The live preview: a local server for the site, and the loop that rebuilds it."""
