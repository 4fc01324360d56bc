# Sourced, in the top folder and after screen.sh, by scripts that add motionkit to a fresh project.

CARGO_TARGET_DIR=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
export CARGO_TARGET_DIR

# enter_new_project NAME makes a fyrox-template project in $scratch/NAME, and goes there.
enter_new_project() {
    local template=$CARGO_TARGET_DIR/template/bin/fyrox-template
    [ -x "$template" ] ||
        cargo install fyrox-template --version 1.0.1 --debug --root "$CARGO_TARGET_DIR/template"
    mkdir -p "$scratch/$1" "$scratch/.cargo"
    cd "$scratch/$1"
    "$template" init --name host --style 3d >/dev/null
    cd host
    # Our profile and lock file make the host's engine the one that is already built.
    cp "$root/Cargo.lock" .
    {
        sed -n '/^\[profile.dev\]/,$p' "$root/Cargo.toml"
        printf '[profile.dev.package.%s]\nopt-level = 0\n' motionkit motionkit-editor
    } >"$scratch/.cargo/config.toml"
}

# apply_readme SOURCE: each block in the README begins with a comment, "FILE, above|below LINE".
apply_readme() {
    local line file= side anchor added=0
    while IFS= read -r line; do
        if [[ $line =~ ^(#|//)\ ([a-z]+/[A-Za-z/.]+),\ (above|below)\ (.+)$ ]]; then
            file=${BASH_REMATCH[2]} side=${BASH_REMATCH[3]} anchor=${BASH_REMATCH[4]}
        elif [[ -z $line || $line == '```' ]]; then
            file=
        elif [ -n "$file" ]; then
            grep -qF "$anchor" "$file" || fail "the README's '$anchor' is not in $file"
            awk -v new="${line/git = \"URL\"/$1}" -v anchor="$anchor" -v side="$side" '
                index($0, anchor) && side == "above" { print new }
                { print }
                index($0, anchor) && side == "below" { print new }' "$file" >edited
            mv edited "$file"
            [[ $file != *.rs ]] || added=$((added + 1))
        fi
    done <"$root/README.md"
    ((added >= 1 && added <= 3)) || fail "the README asks for $added lines of Rust"
}
