#!/usr/bin/env bash
# Checks the platforms that .ci/run does not. It stops at the first failure.
#
#   scripts/platforms.sh [PART]...     With no part named, it runs them all.
#
#   features  Checks the library with no feature, and with each feature alone.
#   no_std    Builds tests/renamed, which uses the macros and the derive, for thumbv7em, which has
#             no std. Checks it for thumbv6m, which has no compare-and-swap either.
#   wasm32    Builds the library with all features for wasm32-unknown-unknown, with and without simd128.
#   msrv      Runs the tests on the `rust-version` of Cargo.toml.
#   i686      Runs the tests on 32-bit x86.
#   s390x     Runs the tests on a big-endian target with no vectors, under QEMU.
#   aarch64   Runs the tests with NEON, under QEMU.
#
# The tests are the unit and integration tests, less the three that start another program.
# docs/platforms.md lists what to install first.
set -euo pipefail
cd "$(dirname "$0")/.."

all=(features no_std wasm32 msrv i686 s390x aarch64)
export CARGO_TARGET_DIR=$PWD/target/platforms CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
library=(--locked --manifest-path ustr/Cargo.toml)

run_tests() {
    cargo test --locked --workspace --tests --no-fail-fast "$@" -- \
        --skip examples_print_what_their_twins_do \
        --skip print_macros_reach_their_streams \
        --skip messages_match
}

# Takes an architecture, the command that runs its programs, and options for Cargo.
cross_tests() {
    local target=$1-unknown-linux-gnu
    RUSTC_BOOTSTRAP=1 run_tests -Zbuild-std --target "$target" --exclude ustr-macros \
        --config "target.$target.linker='$1-linux-gnu-gcc'" --config "target.$target.runner='$2'" "${@:3}"
}

emulated_tests() {
    # Unoptimised, our own crates are too slow to emulate.
    cross_tests "$1" "qemu-$1 -L /usr/$1-linux-gnu" \
        --config 'profile.dev.opt-level=1' --config 'profile.dev.package."*".opt-level=0'
}

part_features() {
    for feature in '' $(sed -n '/^\[features\]/,/^\[dep/s/^\([a-z0-9_-]*\) = .*/\1/p' ustr/Cargo.toml); do
        echo "-- features = [$feature]"
        cargo check "${library[@]}" --no-default-features --features "$feature"
    done
}

part_no_std() {
    local user=(--locked --package ustr-renamed-test '-Zbuild-std=core,alloc')
    RUSTC_BOOTSTRAP=1 cargo build "${user[@]}" --target thumbv7em-none-eabi
    RUSTC_BOOTSTRAP=1 cargo check "${user[@]}" --target thumbv6m-none-eabi
}

part_wasm32() {
    for sign in - +; do
        RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Ctarget-feature=${sign}simd128 cargo build "${library[@]}" \
            --all-features -Zbuild-std=std,panic_abort --target wasm32-unknown-unknown
    done
}

part_msrv() {
    local oldest
    oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if [[ $(rustc --version) != "rustc $oldest."* ]]; then
        echo "This part needs Rust $oldest: rustup run --install $oldest $0 msrv" >&2
        exit 2
    fi
    run_tests
}

part_i686() { cross_tests i686 '/usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib'; }
part_s390x() { emulated_tests s390x; }
part_aarch64() { emulated_tests aarch64; }

(($#)) || set -- "${all[@]}"
for part; do
    declare -F "part_$part" >/dev/null || { echo "No part '$part'. Choose from: ${all[*]}" >&2; exit 2; }
done
# Each other target's standard library is built from source.
rustup component add rust-src
for part; do
    (
        SECONDS=0
        echo "== $part, $(rustc --version)"
        "part_$part"
        echo "== $part passed in $SECONDS s"
    )
done
