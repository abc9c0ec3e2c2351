#!/bin/sh
# Usage: debug.sh QEMU PROGRAM GDB_ARGUMENT...
# Runs gdb against QEMU's stub. The socket's name is relative because a whole path may be too long.
set -eu
qemu=$1
program=$2
shift 2
cd "$(dirname "$program")"
socket=$(basename "$program").socket
rm -f "$socket"
timeout 100 "$qemu" -g "$socket" "$program" &
while [ ! -S "$socket" ]; do
  kill -0 $!
  sleep 0.05
done
gdb-multiarch -batch -nx -iex 'set debuginfod enabled off' -ex "target remote $socket" "$@" \
  -ex detach "$program"
wait $!
