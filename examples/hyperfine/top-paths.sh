#!/bin/sh
# Prints the ten paths that a log requests most.
cut -d ' ' -f 2 "$1" | sort -u | while read -r path; do
  echo "$(grep -c -F " $path " "$1") $path"
done | sort -rn | head
