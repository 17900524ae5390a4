#!/usr/bin/env bash
# Runs the C++ tests under the address and undefined-behaviour sanitizers, in build/sanitize.
set -euo pipefail
cd "$(dirname "$0")/.."
# Under AddressSanitizer, Eigen would allocate otherwise than the distribution's PCL does.
cmake -B build/sanitize -G Ninja -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_COMPILER=clang++-16 \
  -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -shared-libsan \
    -gline-tables-only -DEIGEN_MALLOC_ALREADY_ALIGNED=1" \
  -DCMAKE_BUILD_RPATH="$(clang++-16 -print-runtime-dir)" -DCMAKE_CXX_FLAGS_SANITIZE=-O1
cmake --build build/sanitize --parallel "$(nproc)"
env -u DESCRY_SHARED ctest --test-dir build/sanitize --parallel "$(nproc)" --output-on-failure \
  --tests-regex "${1:-.}" --exclude-regex '^(package|docs)'
