# Builds and tries the archives and the VS Code extensions. A tag such as v0.2.0 publishes them.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # The container's glibc is the oldest that the Linux libraries are sure to run on.
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: rust:1.95-bookworm
            python: python3
            program: rootsig
            vscode: linux-x64
          - target: x86_64-pc-windows-gnu
            runner: ubuntu-24.04
            container: rust:1.95-bookworm
            python: python3
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
            python: python
            program: rootsig.exe
            vscode: win32-x64
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update

      - name: Install Debian's packages
        if: runner.os == 'Linux'
        run: |
          source .ci/common
          install_packages cmake python3 valgrind gcc-mingw-w64-x86-64-win32

      - name: Build the archive
        run: |
          ${{ matrix.python }} integrations/packaging/archive.py --target "$TARGET" --out-dir dist
          cmake -E tar xf dist/rootsig-*
          mv rootsig-*-"$TARGET" unpacked

      - name: Test under Wine
        if: matrix.target == 'x86_64-pc-windows-gnu'
        run: |
          .ci/windows
          .ci/windows archive dist/*.zip

      - name: Test, and use the archive from CMake
        if: matrix.target != 'x86_64-pc-windows-gnu'
        run: |
          cargo test --locked
          cmake -S fixtures/builds/package -B target/package -DCMAKE_PREFIX_PATH="$PWD/unpacked"
          cmake --build target/package --config Release
          ctest --test-dir target/package --build-config Release --no-tests=error --output-on-failure

      - name: Run the example, and use the archive from Visual C++
        if: runner.os == 'Windows'
        run: |
          cmake -S unpacked/share/doc/rootsig/examples/add -B target/add -DCMAKE_PREFIX_PATH="$PWD/unpacked"
          cmake --build target/add --config Release
          target/add/add.exe | grep '^101 2 3 4.5'
          msbuild=$(vswhere -latest -find 'MSBuild\Current\Bin\MSBuild.exe' | tr -d '\r')
          for library in shared static; do
            "$msbuild" fixtures/builds/package/package.vcxproj -t:Rebuild -p:Configuration=Release -p:Platform=x64 \
              -p:Archive="$GITHUB_WORKSPACE\\unpacked" -p:RootsigLibrary="$library"
            fixtures/builds/package/x64/Release/package.exe
          done

      - uses: actions/setup-node@v6
        if: matrix.vscode
        with:
          node-version: 22
          package-manager-cache: false

      - name: Package the VS Code extension, with the server inside
        if: matrix.vscode
        run: |
          npm --prefix integrations/vscode ci --ignore-scripts --no-audit --no-fund
          npm --prefix integrations/vscode run package -- --target ${{ matrix.vscode }} \
            --server unpacked/bin/${{ matrix.program }} --licenses unpacked/share/doc/rootsig \
            --out dist/rootsig-${{ matrix.vscode }}.vsix

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true

      - name: Check that the tag names this version
        run: ls "rootsig-${GITHUB_REF_NAME#v}"-x86_64-*

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum rootsig-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes rootsig-* SHA256SUMS
