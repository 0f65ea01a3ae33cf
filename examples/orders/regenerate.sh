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

build() {
  cargo build --locked --release --features service,hotpath-alloc,hotpath-cloud,hotpath-callgrind
  mkdir -p "exact/$1" "rounded/$1"
  cp "$CARGO_TARGET_DIR/release/orders" "exact/$1"
  cargo build --locked --release --features service,hotpath-alloc
  cp "$CARGO_TARGET_DIR/release/orders" "rounded/$1"
}

git apply --reverse "$example/regression.patch"
build base
git apply "$example/regression.patch"
build head

# The timed runs follow each other closely, so that both sides meet the same machine load.
for kind in exact rounded; do
  for side in base head; do
    HOTPATH_OUTPUT_PATH="$kind/$side.json" "$kind/$side/orders"
  done
done

for side in base head; do
  HOTPATH_MERGE_REPORT="exact/$side.json" HOTPATH_OUTPUT_PATH="$side.json" \
    valgrind --quiet --tool=callgrind "exact/$side/orders"
done

cp base.json head.json "$example/hotpath"
cp rounded/base.json rounded/head.json "$example/rounded"
