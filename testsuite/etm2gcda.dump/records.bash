# shellcheck shell=bash
# Profile files spelt out word by word, without gcov-io.  Bytes are passed
# around as printf's escapes, four characters each, until `emit`.

# How many bytes a length counts, and the byte order.
UNIT=4
ORDER=little

words() {
  local word bits shifts='0 8 16 24'
  [ "$ORDER" = little ] || shifts='24 16 8 0'
  for word; do
    for bits in $shifts; do printf '\\x%02x' $((word >> bits & 255)); done
  done
}

# counters VALUE...: 64 bits each.
counters() {
  local value
  for value; do words $((value & 0xffffffff)) $((value >> 32)); done
}

strings() {
  local text i length
  for text; do
    length=$((${#text} / UNIT + 1))
    words "$length"
    for ((i = 0; i < length * UNIT; i++)); do
      printf '\\x%02x' "'${text:i:1}"
    done
  done
}

# record TAG PAYLOAD...
record() {
  local payload
  printf -v payload %s "${@:2}"
  words "$1" $((${#payload} / 4 / UNIT))
  printf %s "$payload"
}

emit() { printf %b "$@"; }

# patch_words FILE OFFSET WORD...: overwrite part of FILE.
patch_words() {
  emit "$(words "${@:3}")" \
    | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
