# shellcheck shell=bash
# Set-up shared by the scripts beside this file. Progress goes to standard error, so output stays clean.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 1; }

has_desktop() { [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; }
has_bus() { [ -n "${DBUS_SESSION_BUS_ADDRESS:-}" ] || [ -S "${XDG_RUNTIME_DIR:-}/bus" ]; }
has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Newer Debian and Ubuntu releases renamed some libraries with a t64 suffix.
is_installed() {
    [[ $(dpkg-query -W -f '<${db:Status-Status}>' "$1" "${1}t64" 2>/dev/null) == *'<installed>'* ]]
}

apt_install() {
    local as_root=() answer=
    if [ "$(id -u)" != 0 ]; then
        say "These system packages are missing: $*"
        if [ -t 0 ] && command -v sudo >/dev/null; then read -r -p "Install them with sudo? [y/N] " answer; fi
        if [[ $answer != [yY]* ]]; then
            say "Install them with: sudo apt-get install --no-install-recommends $*"
            return 1
        fi
        as_root=(sudo)
    fi
    say "Installing $*"
    "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be refreshed; trying anyway."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Each argument names a list in scripts/packages.
ensure_system_packages() {
    local list package wanted=() missing=()
    for list in "$@"; do
        mapfile -t -O "${#wanted[@]}" wanted < <(grep -v '^#' "$root/scripts/packages/$list.txt")
    done
    if ! has_apt; then
        local named="$root/.cache/named-packages $*"
        [ -e "$named" ] || say "There is no apt here. Make sure that you have your system's equivalents of: ${wanted[*]}"
        mkdir -p "$root/.cache" && touch "$named"
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    [ "${#missing[@]}" = 0 ] || apt_install "${missing[@]}"
}

find_python() {
    local candidate
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.{15..11}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    die "OmaDigest needs Python 3.11 or newer. Install it, or name it in the PYTHON variable."
}

make_venv() {
    local python
    python=$(find_python)
    if ! "$python" -c 'import ensurepip' 2>/dev/null && has_apt; then
        apt_install "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    fi
    say "Making a Python environment in $venv"
    "$python" -m venv --clear "$venv"
}

# Installs the project, with the extra named by the argument, unless that was done for the same inputs.
# shellcheck disable=SC2120
ensure_environment() {
    local extra=${1:-} stamp inputs
    stamp=$venv/.installed-${extra:-run}
    inputs=$(cat "$root/pyproject.toml" "$root/constraints.txt" <(echo "$root") | cksum)
    if "$venv/bin/python" -c '' 2>/dev/null && [ "$(cat "$stamp" 2>/dev/null)" = "$inputs" ]; then return; fi
    # An environment's programs name its path, so one that was moved or copied here is made anew.
    [[ $("$venv/bin/pip" --version 2>/dev/null) == *" $venv/"* ]] || make_venv
    say "Installing Python packages"
    local pins=()
    # The pins were resolved for Python 3.11; a much newer one may need newer wheels.
    if "$venv/bin/python" -c 'import sys; sys.exit(sys.version_info >= (3, 15))'; then
        pins=(--constraint "$root/constraints.txt")
    fi
    "$venv/bin/python" -m pip install --quiet --quiet --disable-pip-version-check "${pins[@]}" \
        --editable "$root${extra:+[$extra]}" >&2
    # pip compiles all but an editable package, and every start is slow where Python may not write bytecode.
    "$venv/bin/python" -m compileall -q "$root/omadigest" >&2
    echo "$inputs" | tee "$stamp" >"$venv/.installed-run"
}
