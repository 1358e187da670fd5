# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# What run, lint and test share: installing what is missing, and building.
# Nothing here reads standard input or changes the caller's directory.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
deps=$root/_deps

build_packages=(
  gcc libc6-dev meson ninja-build pkgconf gettext libglib2.0-dev libglib2.0-bin libxml2-utils
  libjson-glib-dev libsoup-3.0-dev libsecret-1-dev libsqlite3-dev libgtk-4-dev libadwaita-1-dev
  libwebkitgtk-6.0-dev libmd4c-dev libyaml-dev libgnutls28-dev desktop-file-utils
  libpoppler-glib-dev libuchardet-dev libmd4c-html0-dev libgtksourceview-5-dev librsvg2-dev
  librsvg2-bin
)
runtime_packages=(
  adwaita-icon-theme librsvg2-common shared-mime-info fonts-cantarell fonts-dejavu-core
  dconf-gsettings-backend dbus-daemon glib-networking ca-certificates bubblewrap xdg-dbus-proxy
  gsettings-desktop-schemas
)
# They save a compiler a tenth of its time.
huge_pages=glibc.malloc.hugetlb=1
llama_release=9222
# shellcheck disable=SC2034
llama_package="llama.cpp=$llama_release=cpu*"

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  local installed package missing=()

  # On another system the packages have other names, and meson says what it lacks.
  have dpkg-query || return 0
  installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed == *" $package=installed "* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" = 0 ] || have sudo ||
    die "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
  say "Installing ${missing[*]}"
  as_root apt-get -q update </dev/null || say "Not all package lists could be updated."
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 \
    install --no-install-recommends "${missing[@]}" </dev/null
}

# Installs what the lock file in the folder $1 lists, unless just that is there already.
install_node_modules() {
  local lock=$1/package-lock.json stamp=$1/node_modules/.installed-lock

  cmp -s "$lock" "$stamp" && return 0
  # Debian's npm conflicts with the Node.js builds that bring their own.
  have npm || install_packages ca-certificates nodejs npm
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund </dev/null)
  cp "$lock" "$stamp"
}

install_build_tools() {
  install_packages "${build_packages[@]}" "${runtime_packages[@]}"
  [ ! -e "$root/package.json" ] || install_node_modules "$root"
}

# The linters and test programs that Debian lacks: from npm and PyPI.
install_pinned_tools() {
  local wanted=$root/tests/requirements.txt stamp=$deps/venv/.installed-requirements

  install_node_modules "$root/tests"
  cmp -s "$wanted" "$stamp" && return 0
  install_packages python3-venv
  /usr/bin/python3 -m venv --clear "$deps/venv"
  "$deps/venv/bin/pip" install --quiet --requirement "$wanted" </dev/null
  cp "$wanted" "$stamp"
}

# install_from_conda FOLDER PACKAGE: into a folder of its own in _deps/. It needs micromamba.
install_from_conda() {
  micromamba create --quiet --yes --prefix "$deps/$1" --override-channels --channel conda-forge \
    "$2" </dev/null
}

# configure DIR [MESON OPTIONS]: leaves DIR with an up-to-date build.ninja.
configure() {
  local dir=$1
  shift

  if [ ! -e "$dir/build.ninja" ]; then
    meson setup "$@" "$dir" "$root"
  elif [ $# -gt 0 ]; then
    meson configure "$@" "$dir"
  fi && build "$dir" build.ninja
}

# build DIR [TARGETS]: silent when there is nothing to do.
build() {
  local dir=$1
  shift

  [[ $(ninja -C "$dir" -n "$@" 2>&1) == *'no work to do'* ]] ||
    GLIBC_TUNABLES=$huge_pages ninja -C "$dir" "$@" </dev/null
}

# build_matching DIR PATTERN [EXCEPT]: builds the linked and generated files whose paths match.
build_matching() {
  local targets

  mapfile -t targets < <(ninja -C "$1" -t targets all |
    sed -nE 's/: (c_LINKER|CUSTOM_COMMAND).*//p' | grep -E "$2" | grep -vE "${3:-^$}")
  [ ${#targets[@]} = 0 ] || build "$1" "${targets[@]}"
}

# build_programs DIR [EXCEPT]: all that runs lies directly in src/ of the build folder.
build_programs() { build_matching "$1" '^src/[^/]+$' "${2:-}"; }

build_cli_programs() { build_programs "$1" '^src/plugboard$|\.so$'; }
