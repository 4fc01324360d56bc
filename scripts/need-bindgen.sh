# Sourced after need-targets.sh: sets `bindgen` to a wasm-bindgen tool of the library's version.

bindgen=$web_cache/tools/bin/wasm-bindgen
bindgen_version=$(cargo pkgid --locked wasm-bindgen | sed 's/.*@//')
if [ "$("$bindgen" --version 2>/dev/null)" != "wasm-bindgen $bindgen_version" ]; then
    cargo install wasm-bindgen-cli --version "$bindgen_version" --debug --bin wasm-bindgen --root "$web_cache/tools"
fi
