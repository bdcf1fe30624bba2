# Publishes the hall of fame on GitLab Pages. See docs/ci.md.
# Add it to .gitlab-ci.yml, set PACKAGE, add the variable HALL_OF_FAME_SECRET, and add a daily schedule.
.hall-of-fame:
  # Every pipeline has the stage .post, but GitLab starts no pipeline that has nothing else.
  # If no other job of yours runs on a schedule, name one of your stages here, or deploy if you list none.
  stage: .post
  image: python:3.13
  inherit:
    default: [tags]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE =~ /^(schedule|web)$/
      when: always

hall-of-fame:
  extends: .hall-of-fame
  needs: []
  resource_group: hall-of-fame
  timeout: 120 minutes
  variables:
    # Where pip finds achievements_pipeline. Name a tag or a commit.
    PACKAGE: git+https://git.example/achievements_pipeline.git@TAG
    RELEASE_TIME_LIMIT: 90m
    GIT_STRATEGY: clone
    GIT_DEPTH: "0" # the whole history, with its branches and tags
    GIT_SUBMODULE_STRATEGY: normal
    GIT_SUBMODULE_DEPTH: "0"
    GIT_SUBMODULE_FORCE_HTTPS: "true"
    ACHIEVEMENTS_HOME: .achievements
    ACHIEVEMENTS_REPORT_DIR: public
  cache:
    key: hall-of-fame
    paths: [hall-of-fame.gpg]
    when: always
  before_script:
    - pip install "$PACKAGE"
  script:
    - |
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
    - |
      export ACHIEVEMENTS_REPORT_URL="$CI_PAGES_URL"
      export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0="*"
      git remote set-head origin "$CI_DEFAULT_BRANCH"
      # Fetch the rest of any submodule of ours that .gitmodules keeps shallow.
      git submodule --quiet foreach '
        case $(git rev-parse --is-shallow-repository):$(git config -f "$toplevel/.gitmodules" "submodule.$name.url") in
          true:.*) git fetch -q --unshallow --tags origin "+refs/heads/*:refs/remotes/origin/*" ;;
        esac'
      set -o pipefail
      failed=
      # Stop well before the job's own limit, so that what was read still reaches the cache.
      timeout --kill-after=2m "$RELEASE_TIME_LIMIT" achievements release --by ci | tee release.log || failed=yes
      if grep -q '^Pages: ' release.log; then touch hall-of-fame.written; fi
      achievements status --whole
      test -z "$failed"
  after_script:
    - |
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
  artifacts:
    paths: [public, hall-of-fame.written]
    when: always
    expire_in: 1 day

# GitLab publishes only from a job that succeeds. This one does if pages were written, even if the other failed.
pages:
  extends: .hall-of-fame
  needs: [hall-of-fame]
  variables:
    GIT_STRATEGY: clone
    GIT_DEPTH: "1"
    GIT_SUBMODULE_STRATEGY: none
  script:
    - test -f hall-of-fame.written
  artifacts:
    paths: [public]
