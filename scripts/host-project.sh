# Sourced, in the top folder and after screen.sh, by scripts that add motionkit to a fresh project.

CARGO_TARGET_DIR=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
export CARGO_TARGET_DIR

# enter_new_project NAME [2d] makes a fyrox-template project in $scratch/NAME, and goes there.
enter_new_project() {
    local template=$CARGO_TARGET_DIR/template/bin/fyrox-template
    [ -x "$template" ] ||
        cargo install fyrox-template --version 1.0.1 --debug --root "$CARGO_TARGET_DIR/template"
    mkdir -p "$scratch/$1" "$scratch/.cargo"
    cd "$scratch/$1"
    "$template" init --name host --style "${2:-3d}" >/dev/null
    cd host
    # Our profile and lock file make the host's engine the one that is already built.
    cp "$root/Cargo.lock" .
    {
        sed -n '/^\[profile.web\]/,$p' "$root/Cargo.toml"
        printf '[profile.dev.package.%s]\nopt-level = 0\n' motionkit motionkit-editor
    } >"$scratch/.cargo/config.toml"
}

# apply_readme SOURCE: each block in the README begins with a comment, "FILES, above|below LINE".
apply_readme() {
    local line file files=() side anchor added=0
    while IFS= read -r line; do
        if [[ $line =~ ^(#|//)\ (.+\.(toml|rs)),\ (above|below)\ (.+)$ ]]; then
            side=${BASH_REMATCH[4]} anchor=${BASH_REMATCH[5]}
            mapfile -t files < <(grep -oE '[a-z-]+/[A-Za-z/.]+' <<<"${BASH_REMATCH[2]}")
        elif [[ -z $line || $line == '```' ]]; then
            files=()
        elif [ ${#files[@]} -gt 0 ]; then
            for file in "${files[@]}"; do add_line "$file" "$side" "$anchor" "${line/git = \"URL\"/$1}"; done
            [[ $file != *.rs ]] || added=$((added + 1))
        fi
    done <"$root/README.md"
    ((added >= 1 && added <= 3)) || fail "the README asks for $added lines of Rust"
}

# add_gamepad adds the feature as the README says. Our own programs have it, so the engine that is
# already built serves the host.
add_gamepad() {
    local feature='features = ["gamepad"]'
    grep -qF "\`$feature\`" "$root/README.md" || fail "the README does not offer $feature"
    sed -i "/^motionkit = {/s/ }\$/, $feature }/" ./*/Cargo.toml
}

# add_line FILE above|below ANCHOR LINE
add_line() {
    grep -qF "$3" "$1" || fail "the README's '$3' is not in $1"
    awk -v side="$2" -v anchor="$3" -v new="$4" '
        index($0, anchor) && side == "above" { print new }
        { print }
        index($0, anchor) && side == "below" { print new }' "$1" >edited
    mv edited "$1"
}
