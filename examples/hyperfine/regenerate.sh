#!/bin/sh
# Measures base and head again and rewrites results/. Needs hyperfine and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$example"/*.sh "$scratch"
cd "$scratch"
sh make-log.sh

git apply --reverse "$example/regression.patch"
sh measure.sh base.json
git apply "$example/regression.patch"
sh measure.sh head.json

mkdir -p "$example/results"
cp base.json head.json "$example/results"
