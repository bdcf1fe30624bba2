# Publishes the hall of fame on GitHub Pages each day. See docs/ci.md.
# Save it as .github/workflows/hall-of-fame.yml, set PACKAGE, and add the secret HALL_OF_FAME_SECRET.
name: Hall of fame

on:
  schedule:
    - cron: "17 4 * * *" # GitHub drops a cache that is not used for seven days
  workflow_dispatch:

env:
  # Where pip finds achievements_pipeline. Name a tag or a commit.
  PACKAGE: git+https://git.example/achievements_pipeline.git@TAG
  RELEASE_TIME_LIMIT: 90m
  ACHIEVEMENTS_HOME: .achievements

permissions:
  contents: read

concurrency: hall-of-fame

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      pages: read
      issues: read
      pull-requests: read
    outputs:
      upload: ${{ steps.upload.outcome }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the whole history, with its branches and tags
          submodules: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v5
      - name: Install
        run: pip install "$PACKAGE"
      - uses: actions/cache/restore@v4
        with:
          path: hall-of-fame.gpg
          key: hall-of-fame-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: hall-of-fame-
      - name: Decrypt the database
        env:
          HALL_OF_FAME_SECRET: ${{ secrets.HALL_OF_FAME_SECRET }}
        run: |
          # gpg also accepts a file that was never encrypted, so ask it whether this one was.
          work=$(mktemp -d)
          if [ -n "$HALL_OF_FAME_SECRET" ] && [ -f hall-of-fame.gpg ] &&
            printenv HALL_OF_FAME_SECRET | gpg -q --batch --homedir "$work" --no-autostart --passphrase-fd 0 \
              --status-file "$work/status" --output "$work/home.tar" --decrypt hall-of-fame.gpg &&
            grep -qx '.GNUPG:. DECRYPTION_OKAY' "$work/status" &&
            tar -xf "$work/home.tar" && achievements migrate
          then
            echo "Going on from the cached database."
          else
            echo "There is no cached database that can be used, so all is read from the start."
            rm -rf .achievements
          fi
      - name: Make the pages
        id: release
        env:
          ACHIEVEMENTS_REPORT_DIR: _site
          ACHIEVEMENTS_REPORT_URL: ${{ steps.pages.outputs.base_url }}
          ACHIEVEMENTS_HIDDEN: ${{ secrets.ACHIEVEMENTS_HIDDEN }}
          GITHUB_TOKEN: ${{ github.token }}
          ACHIEVEMENTS_SIGNING_KEY: ${{ secrets.ACHIEVEMENTS_SIGNING_KEY }}
        run: |
          export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0="*"
          git remote set-head origin --auto
          # Fetch the rest of any submodule of ours that .gitmodules keeps shallow.
          # shellcheck disable=SC2016
          git submodule --quiet foreach '
            case $(git rev-parse --is-shallow-repository):$(git config -f "$toplevel/.gitmodules" "submodule.$name.url") in
              true:.*) git fetch -q --unshallow --tags origin "+refs/heads/*:refs/remotes/origin/*" ;;
            esac'
          set -o pipefail
          failed=
          # Stop well before the job's own limit, so that what was read still reaches the cache.
          timeout --kill-after=2m "$RELEASE_TIME_LIMIT" achievements release --by ci | tee release.log || failed=yes
          if grep -q '^Pages: ' release.log; then echo written=yes >> "$GITHUB_OUTPUT"; fi
          achievements status --whole
          test -z "$failed"
      - name: Encrypt the database
        if: always()
        env:
          HALL_OF_FAME_SECRET: ${{ secrets.HALL_OF_FAME_SECRET }}
        run: |
          # A run that was stopped leaves part of the database in its write-ahead log, so take that too.
          if [ -z "$HALL_OF_FAME_SECRET" ]; then
            rm -f hall-of-fame.gpg
          elif [ -f .achievements/achievements.db ]; then
            work=$(mktemp -d)
            tar -cf "$work/home.tar" .achievements/achievements.db*
            printenv HALL_OF_FAME_SECRET | gpg -q --batch --homedir "$work" --no-autostart --passphrase-fd 0 \
              --s2k-count 65011712 --cipher-algo AES256 --output "$work/home.gpg" --symmetric "$work/home.tar"
            mv "$work/home.gpg" hall-of-fame.gpg
          fi
      - uses: actions/cache/save@v4
        if: always() && hashFiles('hall-of-fame.gpg') != ''
        with:
          path: hall-of-fame.gpg
          key: hall-of-fame-${{ github.run_id }}-${{ github.run_attempt }}
      - id: upload
        uses: actions/upload-pages-artifact@v4
        if: ${{ !cancelled() && steps.release.outputs.written == 'yes' }}

  # Pages that were written are published even if the release then failed. The run stays red.
  publish:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.upload == 'success' }}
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
