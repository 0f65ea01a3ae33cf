#!/bin/sh
# Measures base and head again and rewrites results/. Needs Go and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$example"
cp -R go.mod ./*.go "$scratch"
cd "$scratch"

measure() {
  go test -run '^$' -bench . -benchmem -benchtime 100ms -count 6 ./... > "$1"
}

git apply --reverse "$example/regression.patch"
measure base.txt
git apply "$example/regression.patch"
measure head.txt

mkdir -p "$example/results"
cp base.txt head.txt "$example/results"
