name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.verb }}, ${{ matrix.runner }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { verb: lint, runner: ubuntu-24.04, python: "3.11" }
          - { verb: wheel, runner: ubuntu-24.04, python: "3.11" }
          - { verb: test-minimums, runner: ubuntu-24.04, python: "3.11" }
          - { verb: test, runner: ubuntu-24.04, python: "3.11" }
          - { verb: test, runner: ubuntu-24.04, python: "3.12" }
          - { verb: test, runner: ubuntu-24.04, python: "3.13" }
          - { verb: test, runner: ubuntu-24.04, python: "3.14" }
          # The systems and the Python of the installers.
          - { verb: test, runner: windows-2025, python: "3.11" }
          - { verb: test, runner: macos-15, python: "3.11" }
          - { verb: test, runner: macos-15-intel, python: "3.11" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/dev.py ${{ matrix.verb }}
