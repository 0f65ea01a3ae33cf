#!/bin/sh
# Measures base and head again and rewrites results/. Needs python3 and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$example/contacts.py" "$example/pytest.ini" "$example/tests" "$scratch"
cd "$scratch"

python3 -m venv .venv
.venv/bin/pip install --quiet -r "$example/requirements.txt"

measure() {
  .venv/bin/python -B -m pytest --benchmark-json=raw.json
  # The host name and the details of the checkout are not for publishing.
  .venv/bin/python -c '
import json
with open("raw.json") as file:
    results = json.load(file)
del results["machine_info"]["node"], results["commit_info"]
print(json.dumps(results, indent=2))
' > "$1.json"
}

git apply --reverse "$example/regression.patch"
measure base
git apply "$example/regression.patch"
measure head

mkdir -p "$example/results"
cp base.json head.json "$example/results"
