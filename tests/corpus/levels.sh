#!/usr/bin/env bash
# Usage: levels.sh PLUGIN WORK ZLIB
# Builds the corpus and zlib's examples through the plugin at every level, with and without -g.
# Each build must print what stock clang's does, and -g must change no function that it leaves
# alone there.
set -euo pipefail
shopt -s inherit_errexit
plugin=$1 work=$2 zlib=$3
target=${TESSEL_TARGET:-aarch64}
flags=(--target="$target-linux-gnu" ${TESSEL_MARCH:+-march="$TESSEL_MARCH"})
examples=/usr/share/doc/zlib1g-dev/examples
text=$examples/zlib_how.html

# One line for each instruction, which starts with its function.
instructions() {
  llvm-objdump -d - <"$1" | awk '/>:$/ { name = $2 } /^ / { print name, $1, $2 }' | sort
}

changed_functions() {
  comm -3 <(instructions "$work/-g0.o") <(instructions "$work/-g.o") | awk '{ print $1 }' | sort -u
}

check() {
  local source=$1 script=${2:-run} name level debug expected actual swayed
  name=$(basename "${source%.*}")
  local compile=(clang "${flags[@]}" -idirafter /usr/include -w -DTEST
    -ffunction-sections -c "$source")
  # shellcheck disable=SC2317 # The script calls it.
  run() { "qemu-$target" -cpu max "$work/$name" "$@"; }
  output_of() {
    clang++ "${flags[@]}" -fuse-ld=lld -static "$1" "$zlib" -o "$work/$name" &&
      (cd "$work" && gzip -n <"$text" >text.gz && eval "$script") | cksum
  }

  "${compile[@]}" -O0 -o "$work/stock.o"
  expected=$(output_of "$work/stock.o")
  [[ $expected != *' 0' ]] || fail "$name prints nothing"
  for level in -O0 -O2 -O3 -Os; do
    for debug in -g0 -g; do
      "${compile[@]}" "$level" "$debug" -fpass-plugin="$plugin" -mllvm -tessel-fallback=error \
        -mllvm -verify-machineinstrs -o "$work/$debug.o"
      actual=$(output_of "$work/$debug.o")
      [[ $actual == "$expected" ]] || fail "$name $level $debug prints something else"
    done
    swayed=$(changed_functions)
    [[ $swayed ]] || continue

    # Some of LLVM's own passes depend on -g, whichever selector runs.
    for debug in -g0 -g; do
      "${compile[@]}" "$level" "$debug" -o "$work/$debug.o"
    done
    changed_functions | comm -13 - <(echo "$swayed") | grep . &&
      fail "$name $level: -g changes these functions, and not under stock clang"
    echo "$name $level: -g changes $(wc -l <<<"$swayed") functions, as it does under stock clang"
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
