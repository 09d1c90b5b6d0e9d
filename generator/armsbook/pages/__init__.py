"""The reference site: staged as plain files, then built by MkDocs."""
