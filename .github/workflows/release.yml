name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, target: x86_64-unknown-linux-gnu, binary: mazemind, features: default }
          # Linked statically and with no window, so that it runs on old clusters.
          - { os: ubuntu-24.04, name: linux-x86_64-commands, target: x86_64-unknown-linux-musl, binary: mazemind, features: "" }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin, binary: mazemind, features: default }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc, binary: mazemind.exe, features: default }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
      TARGET: ${{ matrix.target }}
      FEATURES: ${{ matrix.features }}
      BINARY: ${{ matrix.binary }}
      ARCHIVE: mazemind-${{ matrix.name }}.tar.gz
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - if: endsWith(matrix.target, 'musl')
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - if: ${{ !endsWith(matrix.target, 'linux-gnu') }}
        run: cargo build --release --locked --target "$TARGET" --no-default-features --features "$FEATURES"
      # A binary needs the glibc that it was linked against, or a newer one. Debian 11 has 2.31.
      - name: Build against an old glibc
        if: endsWith(matrix.target, 'linux-gnu')
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --volume "$PWD:/source" --workdir /source "rust:$RUSTUP_TOOLCHAIN-bullseye" \
            cargo build --release --locked --target "$TARGET" --no-default-features --features "$FEATURES"
          for system in debian:12 ubuntu:22.04; do
            docker run --rm --volume "$PWD/target/$TARGET/release:/release:ro" "$system" "/release/$BINARY" run maze
          done
      - name: Play and export a game
        run: |
          "target/$TARGET/release/$BINARY" run pacman --save smoke.ron
          "target/$TARGET/release/$BINARY" export smoke.ron smoke.png
      - run: python .ci/licences.py --target "$TARGET" --no-default-features --features "$FEATURES" > THIRD-PARTY.txt
      - run: tar -czf "$ARCHIVE" README.md LICENSE-MIT LICENSE-APACHE THIRD-PARTY.txt docs examples -C "target/$TARGET/release" "$BINARY"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: ${{ env.ARCHIVE }}

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      # On Linux this builds in a manylinux container, so that the wheel runs on old clusters.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
      - name: Install it, and play and export a game
        run: |
          python -m pip install --no-index --find-links wheels mazemind
          python -c 'import mazemind; mazemind.run("pacman", max_ticks=20).export("smoke.gif")'
      - if: runner.os == 'Linux'
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out wheels
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: wheels

  publish:
    needs: [build, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
