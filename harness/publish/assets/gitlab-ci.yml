# Marks every assignment, and posts the class summaries to the merge request. Save it as .gitlab-ci.yml in the course,
# and keep the project private: it holds the reference.
# Under Settings > CI/CD > Variables, add GITLAB_TOKEN: an access token with the "api" scope. Mask it, do not protect
# it, and give it the environment scope "reports", so that the job in which students' code runs does not get it.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

stages: [mark, post]

default:
  image: node:24
  before_script:
    - env -u GITLAB_TOKEN npm install

mark:
  stage: mark
  script:
    - unset GITLAB_TOKEN
    # This is the sandbox's outer wall. If it is missing, marking goes on and the summary says so.
    - command -v bwrap || (apt-get update -qq && apt-get install -y -qq bubblewrap) || true
    - npx --no-install seedmark grade
  after_script:
    - |
      for results in reports/*/results.json; do
        [ -f "$results" ] || continue
        folder="$(dirname "$results")"
        npx --no-install seedmark export "$(basename "$folder")" --format junit --out "$folder/junit.xml"
      done
  artifacts:
    when: always
    access: developer
    paths: [reports/]
    reports:
      junit: reports/*/junit.xml

post:
  stage: post
  rules:
    - if: $CI_MERGE_REQUEST_IID
      when: always
  environment:
    name: reports
    action: prepare
  # Two jobs at once could each post a first note.
  resource_group: post-$CI_MERGE_REQUEST_IID
  script:
    - |
      for results in reports/*/results.json; do
        [ -f "$results" ] || continue
        npx --no-install seedmark post "$(basename "$(dirname "$results")")" --to gitlab
      done
