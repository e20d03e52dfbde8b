#!/bin/bash
# Clang reads --llvm, and weighs branches by it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need clang
clang=(clang --target=aarch64-linux-gnu -O2 -g -fdebug-info-for-profiling)
source=$HERE/programs/feedback.c

# check_clang LABEL: use the trace of "app".  Clang adds 1 to each weight.
check_clang() {
  must emu_trace a64 app run
  must emu_decode run -q --llvm=app.prof
  check "$1: Clang accepts the file" "${clang[@]}" -Werror -S -emit-llvm \
    -fprofile-sample-use=app.prof -o app.ll "$source"
  check "$1: a branch is weighed 100 to 900" grep -Eq \
    '"branch_weights", i32 (101, i32 901|901, i32 101)}' app.ll
  check "$1: a branch of an inlined callee is weighed 250 to 750" grep -Eq \
    '"branch_weights", i32 (251, i32 751|751, i32 251)}' app.ll
  check "$1: the indirect call is promoted" grep -q 'icmp eq .* @usual' app.ll
}

must "${clang[@]}" -c -o app.o "$source"
must emu_build a64 app app.o
check_clang "built by Clang"
check "discriminators tell a call from the test on its line" grep -Eq \
  '"branch_weights", i32 (201, i32 801|801, i32 201)}' app.ll

must emu_build a64 app -O2 -g "$source"
check_clang "built by GCC"

# Of a target that a line names twice, LLVM would keep the last count alone.
cat > twice.c << 'EOF'
__attribute__ ((noipa)) int step (int x) { return x + 1; }
int main (void)
{
  int x = 0;
  for (int i = 0; i < 50; i++)
    x = step (x) + step (i);
  return x == 0;
}
EOF
need llvm-profdata
must emu_build a64 twice -O2 -g twice.c
must emu_trace a64 twice twice
must emu_decode twice -q --llvm=twice.prof
check "two calls on one line are added up" grep -q 'calls: step:100' \
  <(llvm-profdata show --sample twice.prof)
