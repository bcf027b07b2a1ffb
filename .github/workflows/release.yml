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
          - { os: ubuntu-22.04, name: linux-x86_64, binary: mazemind }
          - { os: macos-latest, name: macos-arm64, binary: mazemind }
          - { os: windows-latest, name: windows-x86_64, binary: mazemind.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: ${{ matrix.binary }}
      ARCHIVE: mazemind-${{ matrix.name }}.tar.gz
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal
      - run: cargo +1.95.0 build --release --locked
      - name: Play and export a game
        run: |
          "target/release/$BINARY" run pacman --save smoke.ron
          "target/release/$BINARY" export smoke.ron smoke.png
      - run: tar -czf "$ARCHIVE" README.md LICENSE-MIT LICENSE-APACHE docs examples -C target/release "$BINARY"
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels

  publish:
    needs: [build, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
