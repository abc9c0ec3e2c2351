#!/bin/sh
# Usage: against-clang.sh BUILD OUTPUT FLAG...
# Builds a program with stock clang and through the plugin, runs both and compares what they print.
set -eu
plugin=$1/src/tessel-plugin.so
out=$2
target=${TESSEL_TARGET:-aarch64}
shift 2
build() { clang++ --target="$target-linux-gnu" -fuse-ld=lld -static "$@"; }

build "$@" -o "$out.stock"
build "$@" -o "$out" -fpass-plugin="$plugin" -mllvm -tessel-fallback=error \
  -mllvm -verify-machineinstrs ${TESSEL_LLC_FLAGS:+-mllvm "$TESSEL_LLC_FLAGS"}
"qemu-$target" -cpu max "$out.stock" >"$out.expected"
"qemu-$target" -cpu max "$out" >"$out.actual"
test -s "$out.expected"
diff "$out.expected" "$out.actual"
