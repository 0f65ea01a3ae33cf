#!/bin/sh
# Measures base and head again and rewrites the four reports. Needs cargo, git and Valgrind.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
# A copy outside any repository keeps commits and machine paths out of the reports.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$example/Cargo.toml" "$example/Cargo.lock" "$example/src" "$scratch"
cd "$scratch"

unset HOTPATH_UPLOAD GITHUB_ACTIONS
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$example/target}"
export HOTPATH_METRICS_SERVER_OFF=true HOTPATH_OUTPUT_FORMAT=json-pretty
program=$CARGO_TARGET_DIR/release/orders

measure() {
  cargo build --locked --release --features service,hotpath-alloc,hotpath-cloud,hotpath-callgrind
  HOTPATH_OUTPUT_PATH=native.json "$program"
  HOTPATH_OUTPUT_PATH="$1.json" HOTPATH_MERGE_REPORT=native.json valgrind --quiet --tool=callgrind "$program"

  cargo build --locked --release --features service,hotpath-alloc
  HOTPATH_OUTPUT_PATH="rounded-$1.json" "$program"
}

git apply --reverse "$example/regression.patch"
measure base
git apply "$example/regression.patch"
measure head

for side in base head; do
  cp "$side.json" "$example/hotpath/$side.json"
  cp "rounded-$side.json" "$example/rounded/$side.json"
done
