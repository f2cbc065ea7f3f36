# shellcheck shell=bash
# The wheels, which hold a program and no Python, and the pre-commit repository that carries them.
: "${out:?}" "${work:?}" "${parts:?}" "${root:?}" "${version:?}"

# write_wheel SYSTEM
write_wheel() {
    # A static program needs no libc of any kind or age.
    local program=abicheck platforms=(manylinux1_x86_64 musllinux_1_1_x86_64)
    [ "$1" = linux ] || program=abicheck.exe platforms=(win_amd64)
    local tree=$work/$1/wheel
    local facts=$tree/abicheck_gate-$version.dist-info
    rm -rf "$tree" "$out"/wheels/*"${platforms[-1]}.whl"
    install -D -t "$tree/abicheck_gate-$version.data/scripts" "$out/$program"
    install -D -m 644 -t "$facts/licenses" "$out"/licences/{LICENSE*,"$1"/*}
    cat >"$facts/METADATA" <<END
Metadata-Version: 2.1
Name: abicheck-gate
Version: $version
Summary: Check that a library's headers, baselines and binaries agree
License: MIT, with LGPL parts: see LICENSE-THIRD-PARTY
END
    {
        printf '%s\n' 'Wheel-Version: 1.0' 'Generator: abicheck' 'Root-Is-Purelib: false'
        printf 'Tag: py3-none-%s\n' "${platforms[@]}"
    } >"$facts/WHEEL"
    quietly /usr/bin/python3 -m wheel pack --dest-dir "$out/wheels" "$tree"
}

# A repository that is there already gains a commit, so the revisions that users pin stay valid.
write_hook_repository() {
    local repository=$out/pre-commit
    local git=(git -C "$repository" -c "user.name=abicheck maintainers" -c user.email=
        -c commit.gpgsign=false -c tag.gpgsign=false)
    mkdir -p "$repository"
    [ -e "$repository/.git" ] || "${git[@]}" init -q -b main
    rm -rf "$repository/wheels"
    install -D -m 644 -t "$repository/wheels" "$out/wheels/abicheck_gate-$version"-*.whl
    cp "$parts"/hook/{README.md,pyproject.toml,wheel_picker.py} "$repository"
    sed -e '/^#/d' -e 's/language: system/language: python/' "$root/.pre-commit-hooks.yaml" \
        >"$repository/.pre-commit-hooks.yaml"
    "${git[@]}" add --all --force
    "${git[@]}" commit -q --allow-empty --no-verify -m "abicheck $version"
    quietly "${git[@]}" tag --force "v$version"
}
