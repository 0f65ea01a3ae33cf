#!/bin/sh
# Times both scripts, and writes the results to the given file.
hyperfine --shell=none --warmup 2 --runs 20 --export-json "$1" \
  --command-name count-errors 'sh count-errors.sh access.log' \
  --command-name top-paths 'sh top-paths.sh access.log'
