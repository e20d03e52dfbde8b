#!/bin/bash
# Install into FOLDER the GCC releases that Debian lacks, from conda-forge.
# Those that are there already are skipped.  They take about 4 GB.
#
#   install-gcc-versions.sh FOLDER

set -euo pipefail
folder=${1:?name the folder to install into}

native_versions=(9 11 15 16)
aarch64_versions=(14 15)

case $(uname -m) in
  aarch64) platform=linux-aarch64 ;;
  *) platform=linux-64 ;;
esac

# install_gcc NAME PACKAGE...: make the environment NAME, unless it has a gcov.
install_gcc() {
  compgen -G "$folder/$1/bin/*-gcov" > /dev/null && return
  if ! command -v micromamba > /dev/null; then
    echo "${0##*/}: micromamba is missing; install it and put it on PATH" >&2
    exit 1
  fi
  echo "installing $1 from conda-forge in $folder"
  micromamba create -q -y -p "$folder/$1" -c conda-forge "${@:2}"
}

mkdir -p "$folder"
folder=$(realpath "$folder")
for version in "${native_versions[@]}"; do
  install_gcc "gcc-$version" {gcc,gxx}"_impl_$platform=$version"
done
for version in "${aarch64_versions[@]}"; do
  install_gcc "aarch64-gcc-$version" {gcc,gxx}"_impl_linux-aarch64=$version"
done
