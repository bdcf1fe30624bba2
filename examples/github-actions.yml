# Publishes the hall of fame on GitHub Pages each Monday. See docs/ci.md.
# Save it as .github/workflows/hall-of-fame.yml, and set PACKAGE.
name: Hall of fame

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

env:
  # Where pip finds achievements_pipeline. Name a tag or a commit.
  PACKAGE: git+https://git.example/achievements_pipeline.git@TAG

permissions:
  contents: read

concurrency: hall-of-fame

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
      issues: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the whole history, with its branches and tags
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v5
      - name: Install
        run: pip install "$PACKAGE"
      - name: Make the pages
        env:
          ACHIEVEMENTS_REPORT_DIR: _site
          ACHIEVEMENTS_REPORT_URL: ${{ steps.pages.outputs.base_url }}
          ACHIEVEMENTS_HIDDEN: ${{ secrets.ACHIEVEMENTS_HIDDEN }}
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          git config --global --add safe.directory "$PWD"
          git remote set-head origin --auto
          achievements release --by ci
          achievements status --whole
      - uses: actions/upload-pages-artifact@v4

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
