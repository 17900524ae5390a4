#!/usr/bin/env bash
# usage: run.sh [SECONDS [TARGET...]]
# Fuzzes each parser for SECONDS. What a run learns, and any finding, stays in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-20}
targets=("${@:2}")
if ((${#targets[@]} == 0)); then targets=(pcd ply off obj stl txt npy bin png crop manifest yaml); fi
forms=tests/data/forms

cmake -S . -B build/fuzz -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-16 \
  -DCMAKE_BUILD_TYPE=Fuzz -DDESCRY_FUZZ=ON -DDESCRY_WITH_PCL=OFF >/dev/null
cmake --build build/fuzz --parallel "$(nproc)" --target fuzzer

# Fills the folder $2 with first inputs for the target $1.
seed() {
  case $1 in
    yaml) cp pipelines/*.yaml "$2" ;;
    txt)
      for file in "$forms"/*/*.{xyz,csv,txt,pts}; do head -n 5 "$file" >"$2/${file##*/}"; done
      ;;
    crop) cat <(echo 272,209) "$forms"/read/depth_{mm,5000}.png >"$2/masked" ;;
    manifest)
      printf '%s\n' 'Path,Label,group,split,pan' 'read/kitti.bin,a,b,train,"7,5"' \
        '../forms/reference.xyz,"c ""d""",,val,' >"$2/commas"
      tr , ';' <"$2/commas" >"$2/semicolons"
      ;;
    *) find "$forms" -iname "*.$1" -exec cp {} "$2" \; ;;
  esac
  # Inputs are cut at 4 kB, so those that declare their size get a twin of three points.
  case $1 in
    pcd | ply | off)
      for file in "$2"/*."$1"; do
        LC_ALL=C sed -E '1,16{s/\b(300|540|280)\b/3/g}' "$file" | head -n 22 >"$file.short" || true
      done
      ;;
  esac
}

failed=0
for target in "${targets[@]}"; do
  corpus=build/fuzz/corpus/$target
  log=build/fuzz/$target.log
  mkdir -p "$corpus"
  seed "$target" "$corpus"
  length=4096
  if [[ $target == txt ]]; then length=300; fi # All of its choices are made in the first lines.
  if DESCRY_FUZZ_TARGET=$target build/fuzz/bin/fuzzer "$corpus" -max_total_time="$seconds" \
    -max_len="$length" -timeout=10 -malloc_limit_mb=256 -artifact_prefix="build/fuzz/$target-" \
    >"$log" 2>&1; then
    echo "$target: $(tail -n 1 "$log")"
  else
    tail -n 40 "$log"
    echo "$target: FAILED; the input is build/fuzz/$target-*, and the whole log $log"
    failed=1
  fi
done
exit "$failed"
