# For MkDocs' own commands, once `armsbook build` has staged the pages in build/docs.
# `mkdocs build -f build/mkdocs.yml` does the same with the navigation in Armsbook's order.
INHERIT: templates/site/mkdocs.yml
docs_dir: build/docs
site_dir: build/site
theme:
  custom_dir: templates/site/theme
