# Pushing a tag such as v0.1.0 builds the command for each system, and drafts a release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      NAME: ribolearn-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          cargo install --locked --path crates/ribolearn --target "$TARGET" --root "$NAME" --no-track

      - name: Check the version and a call
        run: |
          test "$("$NAME/bin/ribolearn" --version)" = "ribolearn ${GITHUB_REF_NAME#v}"
          "$NAME/bin/ribolearn" classify fixtures/textbook.fa | grep $'^yeast_tRNA-Phe\ttRNA\t'

      - name: Archive
        run: |
          mkdir -p archives "$NAME/completions" "$NAME/share/man/man1"
          cp -R README.md CHANGELOG.md LICENSE-* docs "$NAME"
          "$NAME/bin/ribolearn" man -o "$NAME/share/man/man1/ribolearn.1"
          for shell in bash elvish fish powershell zsh; do
            "$NAME/bin/ribolearn" completions "$shell" -o "$NAME/completions/$shell"
          done
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  # Apart from the builds, so that no dependency's code runs with a token that can write.
  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ribolearn-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" \
            --notes "CHANGELOG.md, in each archive, lists the changes." ribolearn-* SHA256SUMS
