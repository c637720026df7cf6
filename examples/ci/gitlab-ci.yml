# For a game's repository, as .gitlab-ci.yml. It expects satchel.yaml at the top, and the address of
# Satchel's .deb in the CI/CD variable SATCHEL_DEB_URL.
content:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0  # The diff needs the commit that the branch began from.
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates curl git
    - curl --fail --location --output /tmp/satchel.deb "$SATCHEL_DEB_URL"
    - apt-get install -y /tmp/satchel.deb
  script:
    - satchel check
    - satchel test --junit report.xml
    - satchel diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --check --fail-on regression
  artifacts:
    when: always
    reports:
      junit: report.xml
