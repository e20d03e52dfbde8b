# shellcheck shell=bash
# What a test of other GCC releases sources after test.sh.  Such a test has
# "gcc-versions" in its name, by which `make check-gcc-versions` finds it.
# $ETM2GCDA_GCC_VERSIONS is the folder that `make gcc-versions` filled.

[ -d "${ETM2GCDA_GCC_VERSIONS:-}" ] \
  || unsupported "needs other GCC releases; run make check-gcc-versions"

# gcc_versions [aarch64]: print the major versions that are installed, in
# ascending order: those for this machine, or the cross compilers.  If there
# is none, report UNSUPPORTED, so that a loop over them is not lost unnoticed.
gcc_versions() {
  local folder
  compgen -G "$ETM2GCDA_GCC_VERSIONS/${1:+$1-}gcc-[0-9]*" > /dev/null \
    || echo "UNSUPPORTED: needs a GCC release for ${1:-this machine}" >&"$RESULTS"
  for folder in "$ETM2GCDA_GCC_VERSIONS/${1:+$1-}"gcc-[0-9]*; do
    [ ! -d "$folder" ] || echo "${folder##*-}"
  done | sort -n
}

# gcc_tool MAJOR TOOL [aarch64]: print the path of that release's gcc, g++,
# gcov or gcov-dump.  Fail if it is not installed.
gcc_tool() {
  local folder=$ETM2GCDA_GCC_VERSIONS/${3:+$3-}gcc-$1
  local path=$folder/bin/${3:-$(uname -m)}-conda-linux-gnu-$2
  [ -x "$path" ] && echo "$path"
}
