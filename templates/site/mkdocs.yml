site_name: Armsbook
site_description: Combat tables, cards and a dice roller.
use_directory_urls: false
strict: true

theme:
  name: material
  custom_dir: docs/.theme
  # Web fonts would be asked of another host.
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/sword-cross
  features:
    - content.code.copy
  # The bar's own switch sets the scheme.
  palette:
    scheme: default
    primary: custom
    accent: custom

extra_css:
  - assets/armsbook.css
extra_javascript:
  - assets/armsbook.js

plugins:
  - offline
  # The site's own search reads only the entries. Left unsaid, each of these would compile a template.
  - search: { lang: en, separator: " ", pipeline: [] }

# Each is set up afresh for every page, so there are only those that the site uses.
markdown_extensions:
  - attr_list
  - pymdownx.superfences
  - toc:
      toc_depth: 3

exclude_docs: |
  *.map
  /assets/javascripts/lunr/
  /assets/javascripts/workers/

# Last, as a build adds to it.
extra:
  generator: false
