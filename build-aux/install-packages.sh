#!/bin/bash
# Install those Debian packages of each GROUP that are missing, and say so.
#
#   build-aux/install-packages.sh GROUP...
#
#   build   to build the tools and to run gcov
#   lint    for build-aux/lint.sh
#   test    for make check
#   bench   for the benchmarks and the fuzzers, beside those of "test"

set -euo pipefail

packages_of() {
  case $1 in
    build)
      echo gcc libc6-dev make autoconf automake pkg-config libopencsd-dev \
        libelf-dev libdwarf-dev libjansson-dev libzstd-dev zlib1g-dev \
        liblzma-dev libmd-dev libiberty-dev libcapstone-dev
      ;;
    lint) echo clang-format clang-tidy shellcheck flake8 mypy ;;
    test)
      echo dejagnu g++ gcc-11 clang lld llvm dwz jq zstd xz-utils parallel python3 time \
        gcc-aarch64-linux-gnu g++-aarch64-linux-gnu libc6-dev-arm64-cross \
        gcc-arm-linux-gnueabihf g++-arm-linux-gnueabihf libc6-dev-armhf-cross \
        gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-user qemu-system-arm \
        libopencsd-bin linux-perf lcov gcovr bolt-19 bzip2 clang-19 lld-19 llvm-19 \
        chromium chromium-driver python3-selenium gdb-multiarch openssh-server openssh-client \
        rsync
      ;;
    bench)
      echo autofdo duktape-dev libstb-dev nlohmann-json3-dev rapidjson-dev \
        libstdc++-arm-none-eabi-newlib adwaita-icon-theme fonts-dejavu-core \
        sound-theme-freedesktop iso-codes libclang-rt-dev lzma-dev newlib-source \
        libxcrypt-source libtinyobjloader-dev librapidxml-dev libtclap-dev
      ;;
    *) echo "$0: no group '$1'; use build, lint, test or bench" >&2 && exit 2 ;;
  esac
}

wanted=
for group; do
  wanted+=" $(packages_of "$group")"
done
if ! command -v apt-get > /dev/null; then
  echo "This is not Debian. Make sure that you have the likes of:$wanted"
  exit 0
fi

missing=()
for package in $wanted; do
  status=$(dpkg-query -W -f='${db:Status-Status}' "$package" 2> /dev/null) || true
  [[ $status = installed* ]] || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

echo "Installing the missing packages: ${missing[*]}"
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
apt=("${as_root[@]}" "${apt[@]}")
if [[ " ${missing[*]} " = *' openssh-server '* ]]; then
  echo "A test starts its own sshd, so /etc/ssh/sshd_not_to_be_run keeps the service off."
  "${as_root[@]}" install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
fi
"${apt[@]}" update
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" > /dev/null
