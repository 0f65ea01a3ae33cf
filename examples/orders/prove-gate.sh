#!/bin/sh
# Shows with the real profiler that `run` catches this example's regression, and passes on unchanged code.
# Needs cargo, git and a built dist/cli.js. It works on a temporary copy, and builds it twice from nothing.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$example/../../dist" "$scratch/dist"
lens() { node "$scratch/dist/cli.js" "$@"; }
record() { git add . && git -c user.name=example -c user.email=example@example.invalid commit --quiet --no-gpg-sign -m "$1"; }

# As here, the project is a folder inside a larger repository.
project="$scratch/repository/examples/orders"
mkdir -p "$project/hotpath"
cd "$project"
cp -R "$example/Cargo.toml" "$example/Cargo.lock" "$example/src" .
cp "$example/hotpath/policy.toml" "$example/hotpath/benchmarks.toml" hotpath
echo target > .gitignore
git apply --reverse "$example/regression.patch"
git init --quiet ../..
record 'Before the change'

echo '== The change, not yet committed'
cp -R "$example/src" .
if lens run --against HEAD > "$scratch/verdict"; then status=0; else status=$?; fi
cat "$scratch/verdict"
[ "$status" = 1 ] && grep -q 'regression.*price_order' "$scratch/verdict" || { echo 'The regression was missed.'; exit 1; }

# A stale program in the baseline's kept cache would report the regression again.
echo '== Unchanged code, against a newer baseline'
record 'The change'
lens run --against HEAD
echo '== The gate caught the regression, and passed on unchanged code.'
