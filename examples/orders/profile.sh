#!/bin/sh
# Profiles the allocations of base and head with DHAT, and rewrites profiles/. Needs cargo, git and Valgrind.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$example/Cargo.toml" "$example/Cargo.lock" "$example/src" "$scratch"
cd "$scratch"
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only

profile() {
  cargo build --quiet --locked --release --target-dir target
  valgrind --quiet --tool=dhat --num-callers=200 --read-inline-info=yes --dhat-out-file="$1.json" \
    --fullpath-after= target/release/orders
  mkdir -p "$example/profiles"
  # This machine's folders are kept out of the profile.
  sed "s|$scratch/||g; s|[^(]*/registry/src/[^/]*/|/cargo/registry/src/|" "$1.json" | gzip -9n >"$example/profiles/$1.json.gz"
}

git apply --reverse "$example/regression.patch"
profile base
git apply "$example/regression.patch"
profile head
