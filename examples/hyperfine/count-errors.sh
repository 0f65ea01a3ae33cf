#!/bin/sh
# Prints how many requests in a log failed on the server.
awk '$3 >= 500 { errors++ } END { print errors + 0 }' "$1"
