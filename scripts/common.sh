# shellcheck shell=bash
# Shared by the scripts, which set $root to the checkout before they source this.
: "${root:?}"

build=${ABICHECK_BUILD_DIR:-$root/build}
jobs=$(nproc)

# shellcheck disable=SC2034 # Used by the scripts that source this.
tool_packages=(gcc libc6-dev make cmake libelf-dev libdwarf-dev zlib1g-dev libyaml-dev
    libjson-c-dev libdeflate-dev libzstd-dev libiberty-dev libarchive-dev liblzma-dev
    libbz2-dev nettle-dev)
# The tests build their libraries from source, with both compilers and several linkers.
# shellcheck disable=SC2034
test_packages=(g++ clang lld llvm libclang-rt-dev binutils dwz git file
    musl-tools libcriterion-dev python3-jsonschema libxml2-utils rpm zip zstd xz-utils bzip2)

apt_as_root() {
    local sudo=()
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

# Installs those of the named Debian packages that are missing.
install_missing() {
    local package missing=() offered=()
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here; assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    apt_as_root update || echo "apt-get update failed; trying the lists that are here" >&2
    for package in "${missing[@]}"; do
        # Before Ubuntu 23.04 clang brings its runtime along, and there is no such package.
        if [ "$package" != libclang-rt-dev ] || apt-cache show "$package" >/dev/null 2>&1; then
            offered+=("$package")
        fi
    done
    apt_as_root install -y --no-install-recommends "${offered[@]}"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# shellcheck disable=SC2120 # Only some callers have options.
configure() {
    quietly cmake -S "$root" -B "$build" "$@"
}

build_targets() {
    echo "Building in $build" >&2
    quietly cmake --build "$build" --parallel "$jobs" --target "$@"
}
