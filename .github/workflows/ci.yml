name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  # These runners have no OpenGL 3.3, so nothing is drawn.
  simulate:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-24.04-arm]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint requirements.lock .
      - name: Fly the same bits as everywhere else
        run: python -P scripts/fingerprints.py
      - name: Simulate outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          flock3d scenes
          flock3d run meadow --seconds 5 -o tracks.csv
          flock3d run meadow --seconds 5 -o again.csv
          cmp tracks.csv again.csv
          flock3d analyze tracks.csv -o metrics.csv --plot metrics.png
          flock3d sweep murmuration --birds 500 --vary alignment.weight=1,4 --seeds 2 --seconds 5 -o results.csv
