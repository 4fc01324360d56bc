# Sourced by the other scripts: leaves a new enough `cargo` on PATH, installing Rust if there is none.

command -v cargo >/dev/null || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
if ! command -v cargo >/dev/null; then
    echo "Rust is missing. Installing it for this user with rustup, from https://sh.rustup.rs"
    "$(dirname "${BASH_SOURCE[0]}")/install-packages" download
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
fi

oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml")
found_rust=$(rustc --version | cut -d' ' -f2)
if ! printf '%s\n' "$oldest_rust" "$found_rust" | sort --version-sort --check=quiet; then
    echo "Rust $found_rust is too old: this needs $oldest_rust. Run 'rustup update', or see https://rustup.rs" >&2
    exit 1
fi
