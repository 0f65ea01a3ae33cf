#!/bin/sh
# Measures base and head again and rewrites results/. Needs Node and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$example"
cp -R package.json vitest.config.js src "$scratch"
cd "$scratch"

npm install --no-audit --no-fund

measure() {
  npx vitest bench --run --outputJson raw.json
  sed "s|$(pwd -P)/||" raw.json > "$1"
}

git apply --reverse "$example/regression.patch"
measure base.json
git apply "$example/regression.patch"
measure head.json

mkdir -p "$example/results"
cp base.json head.json "$example/results"
