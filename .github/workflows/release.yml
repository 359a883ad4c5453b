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
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup default 1.95.0
      - run: cargo xtask test core scenes c cpp csharp unity unreal web cross crates

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platforms: "linux-x86_64,android-arm64,emscripten" }
          - { os: ubuntu-24.04-arm, platforms: linux-arm64 }
          - { os: windows-2022, platforms: windows-x86_64 }
          # Keep to an image whose Xcode is older than 27, with which Rust 1.95 can strip a dylib so that macOS refuses it.
          - { os: macos-15, platforms: "macos,ios" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95.0
      - run: cargo test --locked --package hunch-ai --test core --test scenes
      - run: cargo xtask dist --platforms ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v7
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries
          if-no-files-found: error

  pack:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.95.0
      - uses: actions/download-artifact@v8
        with:
          pattern: libraries-*
          path: target/libraries
          merge-multiple: true
      - run: cargo xtask dist --prebuilt
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: target/dist
      # The pattern matches no file, and so the step fails, if the tag is not the version in Cargo.toml.
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/*-"${GITHUB_REF_NAME#v}".* --draft --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
