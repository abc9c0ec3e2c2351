#!/usr/bin/env bash
# Usage: run.sh PLUGIN FOLDER [FLAG...]
# Builds GoogleTest's own tests for AArch64 through the plugin, and runs them under QEMU. If any
# fails, stock clang builds them too, and it must fail there as well. The flags go to both compilers.
set -euo pipefail
plugin=$(realpath "$1")
folder=$2
flags="-O2 -w ${*:3}"
triple=aarch64-linux-gnu
export QEMU_LD_PREFIX=/usr/$triple

# Many tests start programs themselves, so each program becomes a script that starts QEMU.
wrap_programs() {
  local program
  while read -r program; do
    cmp -sn 4 "$program" "$plugin" || continue # Only ELF files.
    mv "$program" "$program.elf"
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nexec qemu-aarch64 -0 "$0" "$0.elf" "$@"\n' >"$program"
    chmod +x "$program"
  done < <(find "$1"/google{test,mock} -maxdepth 1 -type f -executable ! -name '*.elf')
}

# Leaves the names of the tests that fail in FOLDER/failed.
build_and_test() {
  cmake -S /usr/src/googletest -B "$1" -G Ninja -Dgtest_build_tests=ON -Dgmock_build_tests=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_{C,CXX}_COMPILER_TARGET=$triple \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS="$2" \
    -DCMAKE_{EXE,SHARED}_LINKER_FLAGS=-fuse-ld=lld
  cmake --build "$1"
  wrap_programs "$1"
  : >"$1/failed"
  rm -rf "$1/Testing"
  ctest --test-dir "$1" --no-tests=error ||
    cut -d: -f2 "$1/Testing/Temporary/LastTestsFailed.log" | sort >"$1/failed"
}

# Ninja does not know that the objects depend on the plugin.
rm -rf "$folder/tessel"
build_and_test "$folder/tessel" "$flags -fpass-plugin=$plugin -mllvm -tessel-fallback=error"
[[ -s $folder/tessel/failed ]] || exit 0
build_and_test "$folder/stock" "$flags"
comm -23 "$folder"/{tessel,stock}/failed | sed 's/^/fails only with Tessel: /' | (! grep .)
