# Publishes the site on every push. In the repository's Settings, set Pages to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: Install Rulewright
        run: |
          grep -q '^[^#]' requirements.txt || { echo "Name a wheel or a git URL in requirements.txt."; exit 1; }
          pip install -r requirements.txt
      - id: pages
        uses: actions/configure-pages@v6
      - run: rulewright build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      # This leaves out hidden files. The only one is the list of what was built, which no reader needs.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
