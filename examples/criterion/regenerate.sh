#!/bin/sh
# Measures base and head again and rewrites results/. Needs cargo and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$example/Cargo.toml" "$example/Cargo.lock" "$example/src" "$example/benches" "$scratch"
cd "$scratch"

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$example/target}" CRITERION_HOME="$scratch/results/criterion"

git apply --reverse "$example/regression.patch"
cargo bench --locked -- --save-baseline main
git apply "$example/regression.patch"
cargo bench --locked -- --baseline main

find results -name tukey.json -delete
rm -rf results/criterion/*/change "$example/results"
cp -R results "$example"
