#!/bin/sh
# Measures base and head again and rewrites results/. Needs python3 and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$example"/*.py "$scratch"
cd "$scratch"

python3 -m venv .venv
.venv/bin/pip install --quiet -r "$example/requirements.txt"

git apply --reverse "$example/regression.patch"
.venv/bin/python -B measure.py results/base
git apply "$example/regression.patch"
.venv/bin/python -B measure.py results/head

rm -rf "$example/results"
cp -R results "$example"
