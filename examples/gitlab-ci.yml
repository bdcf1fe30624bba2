# Publishes the hall of fame on GitLab Pages. See docs/ci.md.
# Add it to .gitlab-ci.yml, set PACKAGE, and add a weekly schedule under Build > Pipeline schedules.
pages:
  image: python:3.13
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE =~ /^(schedule|web)$/
  variables:
    # Where pip finds achievements_pipeline. Name a tag or a commit.
    PACKAGE: git+https://git.example/achievements_pipeline.git@TAG
    GIT_DEPTH: "0" # the whole history, with its branches and tags
    ACHIEVEMENTS_REPORT_DIR: public
  before_script:
    - pip install "$PACKAGE"
  script:
    - export ACHIEVEMENTS_REPORT_URL="$CI_PAGES_URL"
    - git config --global --add safe.directory "$PWD"
    - git remote set-head origin "$CI_DEFAULT_BRANCH"
    - achievements release --by ci
    - achievements status --whole
  artifacts:
    paths:
      - public
