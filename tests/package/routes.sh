#!/usr/bin/env bash
# Installs Descry by each documented route, and runs the demo outside the checkout. All but
# `deb` build the last commit anew, in build/routes, which is why the ordinary tests leave this out.
set -euo pipefail
cd "$(dirname "$0")/../.."
source=$PWD
work=$source/build/routes
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export DESCRY_CACHE_DIR=$outside/cache
options=(-G Ninja -DCMAKE_BUILD_TYPE=Release)
mkdir -p "$work"

demo() {
  (cd "$outside" && "$1" demo --out "demo-$route" && test -s "demo-$route/report.html")
}

# Clones or updates, builds and installs. The arguments go before each call of CMake.
build_from_git() {
  local clone=$work/$route
  if [[ ! -d $clone ]]; then git clone "file://$source" "$clone"; fi
  git -C "$clone" fetch origin HEAD
  git -C "$clone" checkout --quiet --detach FETCH_HEAD
  "$@" cmake -S "$clone" -B "$clone/build" "${options[@]}" -DDESCRY_TESTS=OFF
  "$@" cmake --build "$clone/build" --parallel "$(nproc)"
  "$@" cmake --install "$clone/build" --prefix "$outside/$route"
  demo "$outside/$route/bin/descry"
}

if (($# == 0)); then set -- deb git fetch conda; fi
for route; do
  case $route in
    deb)
      ./dev package
      apt-get install --simulate ./build/descry_*.deb
      dpkg-deb --extract build/descry_*.deb "$outside/deb"
      demo "$outside/deb/usr/bin/descry"
      ;;
    git) build_from_git ;;
    fetch)
      cmake -S tests/package/fetched -B "$work/fetch" "${options[@]}" -DDESCRY_WITH_PCL=OFF \
        -DDESCRY_URL="file://$source" -DDESCRY_TAG="$(git rev-parse HEAD)"
      cmake --build "$work/fetch" --parallel "$(nproc)"
      "$work/fetch/features" "$work/fetch/height_profile.so"
      demo "$work/fetch/_deps/descry-build/bin/descry"
      ;;
    conda)
      if [[ ! -d $work/env ]]; then micromamba create -y -p "$work/env" -f environment.yml; fi
      env=$(realpath "$work/env")
      build_from_git micromamba run -p "$env" env CMAKE_PREFIX_PATH="$env"
      ;;
    *)
      echo "there is no route $route; choose from deb, git, fetch and conda" >&2
      exit 2
      ;;
  esac
  echo "The route $route works."
done
