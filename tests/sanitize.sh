#!/usr/bin/env bash
# Runs the C++ tests under the sanitizers: sanitize.sh [memory|races] [REGEX]. Without a word, both.
set -euo pipefail
cd "$(dirname "$0")/.."
unset DESCRY_SHARED
only=${2:-.}
# The sanitizers would else exit with 1, which some tests expect of the program.
export ASAN_OPTIONS=exitcode=66 UBSAN_OPTIONS=exitcode=66:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0
if [[ ! ${1:-memory} =~ ^(memory|races)$ ]]; then
  echo "usage: ./dev sanitize [memory|races] [REGEX]" >&2
  exit 2
fi

# Builds in the folder $1 with the flags $2 and any further options, and runs the tests there.
check() {
  # Each further instruction set is the same source again, and a fifth of the time to build.
  cmake -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_COMPILER=clang++-16 \
    -DCMAKE_CXX_FLAGS_SANITIZE="-O1 -gline-tables-only '-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)'" \
    -DCMAKE_CXX_FLAGS="-shared-libsan $2" -DCMAKE_BUILD_RPATH="$(clang++-16 -print-runtime-dir)" \
    --log-level=WARNING "${@:3}"
  cmake --build "$1" --parallel "$(nproc)"
  ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --tests-regex "$only" \
    --exclude-regex '^(package|docs)'
}

# ThreadSanitizer cannot see how the distribution's oneTBB hands work over, and would call that
# races. So the same release is built from Debian's source, with the sanitizer.
build_tbb() (
  mkdir -p "$1/lists/partial"
  cd "$1"
  # shellcheck disable=SC2016  # These are apt's own fields.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
    sort -u >sources.list
  apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  "${apt[@]}" update
  "${apt[@]}" source onetbb
  cmake -S onetbb-*/ -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_C_COMPILER=clang-16 \
    -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DCMAKE_INSTALL_PREFIX="$PWD" --log-level=WARNING
  cmake --build build --target install
)

if [[ ${1:-memory} == memory ]]; then
  # Under AddressSanitizer, Eigen would allocate otherwise than the distribution's PCL does.
  check build/sanitize-memory \
    '-fsanitize=address,undefined -fno-sanitize-recover=all -DEIGEN_MALLOC_ALREADY_ALIGNED=1'
fi
if [[ ${1:-races} == races ]]; then
  tbb=$PWD/build/sanitize-tbb
  if [[ ! -d $tbb/lib/cmake/TBB ]]; then build_tbb "$tbb"; fi
  TSAN_OPTIONS=halt_on_error=1 check build/sanitize-races -fsanitize=thread \
    -DTBB_DIR="$tbb/lib/cmake/TBB" -DDESCRY_WITH_PCL=OFF
fi
