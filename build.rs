//! Builds the pinned Lua with `src/script/lua_config.h`, so that it behaves the same everywhere.

use std::env;

fn main() {
    // Bundled content is built into the binary, so a new file there is a change too.
    let headers = ["src/script/lua_config.h", "src/script/lua_platform.h", "src/script/lua_peek.h"];
    for path in headers.into_iter().chain(["levels", "scripts", "replays"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    let is = |key, value| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|it| it == value);
    // `web/build` compiles Lua for the page.
    if is("FAMILY", "wasm") {
        return;
    }
    // Floats must round alike everywhere, so turn off fused multiply-add and the x87's extra
    // precision.
    let exact_floats = match (is("ENV", "msvc"), is("ARCH", "x86")) {
        (true, _) => "/fp:strict",
        (_, true) => "-ffp-contract=off -msse2 -mfpmath=sse",
        _ => "-ffp-contract=off",
    };
    // Some macros in `lua_config.h` open a parenthesis that another closes, which needs a
    // preprocessor that follows the standard. MSVC's default one does not.
    let preprocessor = if is("ENV", "msvc") { "/Zc:preprocessor" } else { "" };
    let given = env::var("CFLAGS").unwrap_or_default();
    // The include path is relative because CFLAGS is split at spaces.
    let flags =
        format!("{given} {exact_floats} {preprocessor} -Isrc/script -DLUA_USER_H=<lua_config.h>");
    // SAFETY: this script has started no other thread.
    unsafe { env::set_var("CFLAGS", flags) };
    let lua = lua_src::Build::new().opt_level("2").debug(false).build(lua_src::Lua54);
    println!("cargo::rustc-link-search=native={}", lua.lib_dir().display());
    // Link the whole archive, because mlua calls Lua too and GNU's linker does not search
    // backwards.
    println!("cargo::rustc-link-lib=static:+whole-archive=lua5.4");
}
