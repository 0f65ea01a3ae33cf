#!/bin/sh
# Measures base and head again and rewrites results/. Needs Java, Maven and git.
set -eu

example=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$example"
cp -R pom.xml src "$scratch"
cd "$scratch"

measure() {
  rm -rf target/classes
  mvn --quiet compile dependency:copy-dependencies -DoutputDirectory=target/lib
  java -cp 'target/classes:target/lib/*' org.openjdk.jmh.Main -prof gc -rf json -rff "$1"
}

git apply --reverse "$example/regression.patch"
measure base.json
git apply "$example/regression.patch"
measure head.json

mkdir -p "$example/results"
cp base.json head.json "$example/results"
