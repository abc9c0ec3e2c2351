#!/usr/bin/env bash
# Usage: levels.sh PLUGIN WORK ZLIB
# Builds the corpus and zlib's examples through the plugin at every level, with and without -g.
# Each build must print what stock clang's does, and -g must not change the instructions.
set -euo pipefail
shopt -s inherit_errexit
plugin=$1 work=$2 zlib=$3
target=${TESSEL_TARGET:-aarch64}
flags=(--target="$target-linux-gnu" ${TESSEL_MARCH:+-march="$TESSEL_MARCH"})
examples=/usr/share/doc/zlib1g-dev/examples
text=$examples/zlib_how.html

check() {
  local source=$1 script=${2:-run} name level debug expected actual
  name=$(basename "${source%.*}")
  local compile=(clang "${flags[@]}" -idirafter /usr/include -w -DTEST -c "$source")
  # shellcheck disable=SC2317 # The script calls it.
  run() { "qemu-$target" -cpu max "$work/$name" "$@"; }
  output_of() {
    clang++ "${flags[@]}" -fuse-ld=lld -static "$1" "$zlib" -o "$work/$name" &&
      (cd "$work" && gzip -n <"$text" >text.gz && eval "$script") | cksum
  }

  # Makes -g0.o and -g.o, and says whether they have the same instructions.
  build_both() {
    for debug in -g0 -g; do
      "${compile[@]}" "$debug" "$@" -fpass-plugin="$plugin" -mllvm -tessel-fallback=error \
        -mllvm -verify-machineinstrs -o "$work/$debug.o" || fail "$name $* $debug does not compile"
      actual=$(output_of "$work/$debug.o") || fail "$name $* $debug fails"
      [[ $actual == "$expected" ]] || fail "$name $* $debug prints something else"
    done
    cmp -s <(llvm-objdump -d - <"$work/-g0.o") <(llvm-objdump -d - <"$work/-g.o")
  }

  "${compile[@]}" -O0 -o "$work/stock.o"
  expected=$(output_of "$work/stock.o")
  [[ $expected != *' 0' ]] || fail "$name prints nothing"
  for level in -O0 -O2 -O3 -Os; do
    build_both "$level" && continue
    # Two of LLVM's own passes are swayed by debug information, whichever selector runs.
    build_both "$level" -mllvm -disable-lsr -mllvm -aarch64-enable-ldst-opt=0 ||
      fail "$name $level: -g changes the instructions"
    echo "$name $level: -g sways LLVM's loop strength reduction or load/store optimiser"
  done
  echo "$name: passed"
}

fail() {
  echo "$1" >&2
  exit 1
}

mkdir -p "$work"
for source in "$(dirname "$0")"/*.{c,cpp}; do
  check "$source"
done
check $examples/example.c
check $examples/fitblk.c "run 4096 <$text"
check $examples/gun.c "run <text.gz"
check $examples/gzappend.c "run text.gz $text && cat text.gz"
check $examples/gzjoin.c "run text.gz text.gz"
check $examples/gznorm.c "cat text.gz text.gz | run"
check $examples/minigzip.c "run <$text | run -d"
check $examples/zpipe.c "run <$text | run -d"
check $examples/zran.c "run text.gz"
