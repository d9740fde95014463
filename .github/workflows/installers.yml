name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app needs the C library it was built with, or a newer one; a container outlives the runners.
          - { target: deb, runner: ubuntu-latest, container: "debian:12" }
          - { target: windows, runner: windows-2025 }
          - { target: macos, runner: macos-15 }
          - { target: macos, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        if: matrix.target != 'deb'
        with:
          python-version: "3.11"

      # The Pythons of setup-python may need the runner's newer C library.
      - name: Install Debian's Python 3.11
        if: matrix.target == 'deb'
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends python3-venv python-is-python3

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import gmscreen; print(gmscreen.__version__)')"

      - name: Install NSIS
        if: matrix.target == 'windows'
        run: choco install nsis --yes --no-progress

      - name: Build
        run: python packaging/dev.py package ${{ matrix.target }}

      - name: Install and start on Linux
        if: matrix.target == 'deb'
        run: |
          apt-get install -y ./dist/*.deb
          python packaging/tools/smoke.py /usr/bin/gmscreen
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP"
          python packaging/tools/smoke.py "$RUNNER_TEMP"/gmscreen-*/gmscreen

      - name: Install and start on Windows
        if: matrix.target == 'windows'
        shell: pwsh
        run: |
          Start-Process -Wait -FilePath (Get-Item dist/*-setup.exe).FullName -ArgumentList /S
          $folder = "$env:LOCALAPPDATA\Programs\GM Screen"
          python packaging/tools/smoke.py "$folder\gmscreen.exe" "$folder\GM Screen.exe"

      - name: Install and start on macOS
        if: matrix.target == 'macos'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/GM Screen.app" "/Applications/GM Screen.app"
          python packaging/tools/smoke.py "/Applications/GM Screen.app/Contents/MacOS/gmscreen"

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [tests, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "GM Screen $GITHUB_REF_NAME" --generate-notes
