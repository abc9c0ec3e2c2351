#!/bin/sh
# Usage: crossing.sh FOLDER TRIPLE LINK_TRIPLE RUN
# Runs the modules of crossing.py with llc's build at one end and Tessel's at the other.
set -eu
cd "$1"
for module in callers callees; do
  llc -mtriple="$2" -O0 -global-isel=0 -fast-isel=0 -filetype=obj $module.ll -o $module.llc.o
done
for level in 0 2; do
  for module in callers relays callees; do
    tessel-llc -mtriple="$2" -O$level --fallback=error -verify-machineinstrs -filetype=obj \
      $module.ll -o $module.o
  done
  clang --target="$3" -fuse-ld=lld -static callers.llc.o relays.o callees.o -o in
  clang --target="$3" -fuse-ld=lld -static callers.o relays.o callees.llc.o -o out
  "$4" ./in
  "$4" ./out
done
