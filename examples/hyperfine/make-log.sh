#!/bin/sh
# Writes the same access.log on every run.
awk 'BEGIN {
  for (n = 0; n < 200000; n++) printf "GET /articles/%d %d\n", n * n % 101, (n % 50 ? 200 : 500)
}' > access.log
