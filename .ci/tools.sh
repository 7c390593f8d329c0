# shellcheck shell=bash
# Installs what the project's scripts need. They source this.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/moonsnake

# On Debian, installs these packages if any is missing.
need_packages() {
  if ! command -v apt-get >/dev/null || dpkg -s "$@" >/dev/null 2>&1; then return; fi
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# Puts a program on this shell's PATH. If it is missing, it installs this version from conda-forge.
need_program() {
  if command -v "$1" >/dev/null; then return; fi
  local folder=$cache/$1-$2
  [ -x "$folder/bin/$1" ] || micromamba create -qy -p "$folder" --override-channels -c conda-forge "$1=$2"
  PATH=$PATH:$folder/bin
}

has_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]; }

# Lets this shell's cargo build for a target: with rustup's standard library, or else with
# conda-forge's Rust and its library, or else with one that is built from its source.
need_target() {
  if has_target "$1" || timeout 120 rustup target add "$1" 2>/dev/null; then return; fi
  local rust=$cache/rust version=1.96.0
  local from=(-qy -p "$rust" --override-channels -c conda-forge)
  [ -x "$rust/bin/rustc" ] || micromamba create "${from[@]}" rust=$version
  PATH=$rust/bin:$PATH
  if has_target "$1" || micromamba install "${from[@]}" "rust-std-$1=$version" 2>/dev/null; then return; fi
  micromamba install "${from[@]}" rust-src=$version
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
}
