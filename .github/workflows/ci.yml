name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # The snapshots of compile errors are those of this version.
      - run: rustup default 1.100
      - run: .ci/run

  platforms:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.100
      - run: |
          sudo apt-get update
          sudo apt-get install --yes qemu-user gcc-{aarch64,i686,s390x}-linux-gnu libc6-dev-{arm64,i386,s390x}-cross
      - run: scripts/platforms.sh
