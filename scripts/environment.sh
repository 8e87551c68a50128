# Sourced by the other scripts: makes .venv and installs what is missing.
# Python gets -P, or it would run a random.py in the working folder in place of its own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
graphics_packages=(libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0)
test_packages=(xvfb xdotool glslang-tools)

say() { printf '%s\n' "$@" >&2; }

# On Debian and Ubuntu, installs those of the named packages that are missing, or prints the line that would.
install_system_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    [[ $(id -u) == 0 ]] || as_root=(sudo -n)
    say "Installing system packages: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >/dev/null 2>&1 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null 2>&1 ||
        say "They could not be installed. Please run:" "    sudo apt-get update && sudo apt-get install ${missing[*]}"
}

# Chromium is installed apart, since on Ubuntu it is a snap, whose failure must not hold back the rest. Chrome will do too.
install_test_packages() {
    install_system_packages "${graphics_packages[@]}" "${test_packages[@]}"
    command -v chromium >/dev/null || command -v google-chrome >/dev/null || install_system_packages chromium
}

find_python() {
    local python newest
    for newest in 14 99; do # first one for which the packages that draw have wheels
        for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
            if "$python" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null; then
                echo "$python"
                return
            fi
        done
    done
    say "flock3d needs Python 3.11 or later, and none was found. uv (https://docs.astral.sh/uv/) fetches one:" \
        "    uv run flock3d"
    return 1
}

# Installs flock3d with the given extras at the locked versions, unless that is already done.
install_flock3d() {
    local extras=$1 python wanted stamp=$venv/installed$1
    wanted=$(cat "$root/pyproject.toml" "$root/requirements.lock" | cksum)
    [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]] || return 0
    if ! "$venv/bin/python" -P -m pip --version >/dev/null 2>&1; then
        python=$(find_python) || exit 1
        "$python" -P -c 'import ensurepip' 2>/dev/null || install_system_packages "$python-venv"
        "$python" -P -m venv "$venv" >&2
    fi
    say "Installing flock3d into $venv; this takes a minute or two, once."
    (cd "$root" && "$venv/bin/python" -P -m pip install --quiet --constraint requirements.lock --editable ".$extras") >&2
    echo "$wanted" >"$stamp"
}
