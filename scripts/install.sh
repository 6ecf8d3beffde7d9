#!/usr/bin/env bash
# Runs examples/report.rs from outside the checkout, as a user would get the crate: from a git URL,
# and from the three packaged crates. It takes what has been committed.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
export CARGO_TARGET_DIR=$work/target

# Makes a program with the dependency that the arguments of `cargo add` name, and checks its output.
check() {
    cargo new --quiet --vcs none "$work/$1"
    cp examples/report.rs "$work/$1/src/main.rs"
    (cd "$work/$1" && cargo add --quiet "${@:2}" && cargo run --quiet) | diff - "$work/expected"
    echo "$1: ok"
}

cargo run --quiet --example report >"$work/expected"
check from-git ustr --git "file://$root"

cargo package --quiet --workspace --exclude ustr-workspace --exclude ustr-renamed-test
mkdir "$work/.cargo"
echo "[patch.crates-io]" >"$work/.cargo/config.toml"
for crate in ustr ustr-macros ustr-syntax; do
    mkdir "$work/$crate"
    tar -xzf "$CARGO_TARGET_DIR/package/$crate"-[0-9]*.crate -C "$work/$crate" --strip-components 1
    [ $crate = ustr ] || echo "$crate = { path = '$work/$crate' }" >>"$work/.cargo/config.toml"
done
check from-packages --path "$work/ustr"
