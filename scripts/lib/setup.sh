# shellcheck shell=bash
# Sourced by the scripts: moves to the top of the checkout, and installs what they need.
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit

compiler_packages=(g++ cmake ninja-build pkg-config)
library_packages=(libcli11-dev rapidjson-dev libfast-float-dev libpugixml-dev zlib1g-dev libzstd-dev)
picture_packages=(libcairo2-dev libgif-dev libfontconfig-dev fonts-dejavu-core libsdl2-dev libimgui-dev libstb-dev)

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "Installing packages needs root or sudo." >&2
        return 1
    fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here. Going on as if this system had its equivalents of: $*"
        return
    fi
    for package in $(printf '%s\n' "$@" | sort -u); do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt-get: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null
}

# Builds a CMake preset in build/PRESET: all of it, or the named targets. Two callers take turns.
build() {
    local preset=$1
    shift
    mkdir -p build
    (
        flock 9
        cmake --preset "$preset" --log-level=WARNING >/dev/null
        cmake --build --preset "$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${1:+--target "$@"}
    ) 9>"build/$preset.lock"
}
