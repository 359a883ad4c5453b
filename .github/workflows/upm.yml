# Publishes a release's Unity package on the branch `upm`, from which Unity installs it by a Git URL.
name: Unity package

on:
  release:
    types: [released]

permissions:
  contents: write

jobs:
  publish:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95.0
      - run: gh release download "$GITHUB_REF_NAME" --pattern 'hunch-unity-*.tgz' --output "$RUNNER_TEMP/unity.tgz"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          cargo xtask upm "$RUNNER_TEMP/unity.tgz"
          git push --atomic origin +upm "upm-$GITHUB_REF_NAME"
