#!/bin/sh
# Measures base and head again and rewrites results/. Needs k6, Node and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
cp "$example/server.mjs" "$example/load.js" "$scratch"
cd "$scratch"

measure() {
  # The server's own word, not an open port, says it is up: another program may hold that port.
  mkfifo "$1.ready"
  node server.mjs > "$1.ready" &
  server=$!
  read -r _ < "$1.ready"

  mkdir -p "results/$1"
  k6 run --quiet --no-usage-report --summary-export="results/$1/summary.json" load.js
  kill "$server"
  wait "$server" 2> /dev/null || true
  server=
}

git apply --reverse "$example/regression.patch"
measure base
git apply "$example/regression.patch"
measure head

cp -R results "$example"
