# For a game's repository, as .github/workflows/items.yml. It expects satchel.yaml at the top, and the
# address of Satchel's .deb in the repository variable SATCHEL_DEB_URL.
name: Items
on: pull_request

permissions:
  contents: read

jobs:
  content:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      SATCHEL_DEB_URL: ${{ vars.SATCHEL_DEB_URL }}
    steps:
      - name: Install Satchel
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git
          curl --fail --location --output /tmp/satchel.deb "$SATCHEL_DEB_URL"
          apt-get install -y /tmp/satchel.deb
          # In a container, the checkout belongs to another user, which git refuses by default.
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # The diff needs the branch that the pull request is for.
      - run: satchel check --github
      - run: satchel test --junit report.xml
      - run: satchel diff "origin/$GITHUB_BASE_REF" --check --fail-on regression
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.xml
