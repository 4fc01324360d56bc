# Sourced after need-rust.sh: leaves a `cargo` on PATH that can compile for the web and for Windows.
# It has a target folder of its own, so it never holds up or rebuilds the desktop's build.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/motionkit/web
export CARGO_TARGET_DIR=$web_cache/target
other_targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc)

# Where rustup is missing or cannot download, conda-forge has a whole toolchain.
if [ ! -x "$web_cache/rust/bin/cargo" ] && ! rustup --quiet target add "${other_targets[@]}"; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs Rust's targets ${other_targets[*]}, from rustup or micromamba." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$web_cache/rust" --channel conda-forge \
        rust=1.96.0 $(printf 'rust-std-%s=1.96.0 ' "${other_targets[@]}") || exit 1
fi
PATH=$web_cache/rust/bin:$PATH
