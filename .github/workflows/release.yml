name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup default 1.95.0
      - run: cargo xtask test core scenes c cpp csharp unity unreal cross crates

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, platforms: "linux-x86_64,android-arm64" }
          - { os: ubuntu-24.04-arm, platforms: linux-arm64 }
          - { os: windows-2022, platforms: windows-x86_64 }
          - { os: macos-14, platforms: "macos,ios" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: cargo test --locked --package hunch-ai --test core --test scenes
      - run: cargo xtask dist --platforms ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries

  pack:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          path: target/libraries
          merge-multiple: true
      - run: cargo xtask dist --prebuilt
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: target/dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
