//! The native functions behind `require` and `load`, which are in `additions.lua`.

use crate::engine::RulesVersion;
use crate::script::loaded_script::{Chunk, Script};
use crate::script::native::{Call, CallError, CallResult, NativeFn};
use crate::script::stack::Slot;
use crate::script::value::LuaValue;
use crate::text::{closest, did_you_mean};
use std::ffi::CString;

/// The same as the limit on a mod's folder.
const MAX_BYTES: usize = 4 << 20;
/// Lua shows far less of a chunk's name than this.
const MAX_NAME_BYTES: usize = 200;

pub const NATIVES: &[NativeFn] = &[
    NativeFn::read_only("find_module", find_module),
    NativeFn::read_only("compile_module", compile_module),
    NativeFn::read_only("compile", compile),
];

/// Returns to Lua the script's table of modules and the path of the named one, or nil and an error.
/// Only files that came with the script can be found.
fn find_module(call: &mut Call) -> CallResult {
    let name = call.argument(1, "name").text()?;
    let script = call.host.script();
    let stem = name.replace('.', "/");
    let paths = [format!("{stem}.lua"), format!("{stem}/init.lua")];
    if let Some(path) = paths.iter().find(|path| script.source.others.contains_key(*path)) {
        return call.push_result(script.modules).and_then(|()| call.push_result(path.as_str()));
    }
    let modules = script.source.others.keys().filter_map(|path| path.strip_suffix(".lua"));
    let known: Vec<String> = modules.map(module_name).collect();
    let hint = if known.is_empty() {
        "a mod in several files is a folder with an `init.lua`".into()
    } else if let Some(hint) = hint_for_dotted_path(&name, script) {
        hint
    } else if name.ends_with(".lua") {
        "leave out the `.lua`".into()
    } else {
        did_you_mean(&name, known.iter().map(String::as_str))
    };
    let message = format!("require: this mod's folder has no `{}`; {hint}", paths[0]);
    call.charge(known.len() * 100)?;
    call.push_result(LuaValue::Nil)?;
    call.push_result(message.as_str())
}

/// Returns the name for `require` of a path that has lost its `.lua`.
fn module_name(stem: &str) -> String {
    stem.trim_end_matches("/init").replace('/', ".")
}

/// If the file that `name` seems to mean has a dot in its path, explains why no name can find it.
fn hint_for_dotted_path(name: &str, script: &Script) -> Option<String> {
    // A mod can catch this error, so replays with earlier rules keep its wording.
    if script.api < RulesVersion::V3 {
        return None;
    }
    let stems = || script.source.others.keys().filter_map(|path| path.strip_suffix(".lua"));
    let names = Vec::from_iter(stems().map(module_name));
    let meant = closest(&name.replace('/', "."), names.iter().map(String::as_str))?;
    let stem = stems().find(|stem| module_name(stem) == meant)?;
    let dotted = stem.split('/').find(|part| part.contains('.'))?;
    Some(format!(
        "a dot in a name stands for `/`, so no name can reach `{stem}.lua`; rename `{dotted}` to `{}`",
        dotted.replace('.', "_")
    ))
}

fn compile_module(call: &mut Call) -> CallResult {
    let path = call.argument(1, "path").text()?;
    let script = call.host.script_mut();
    let chunk = Chunk::of_module(&script.source, &path);
    let name = format!("={}", chunk.name);
    let text = chunk.source.text.clone();
    let globals = script.globals;
    script.chunks.retain(|known| known.source.file != chunk.source.file);
    script.chunks.push(chunk);
    let globals = call.stack.push(globals);
    if let Some(function) = return_compiled(call, text.as_bytes(), name.as_bytes(), globals)?
        && let Some(chunk) = call.host.script_mut().chunks.last_mut()
    {
        chunk.uses_of_locals = call.stack.uses_of_file_locals(function);
    }
    Ok(())
}

/// Takes the source, a name and, optionally, globals. The default globals are the script's own.
fn compile(call: &mut Call) -> CallResult {
    let own = || call.stack.push(call.host.script().globals);
    let globals = if call.count > 2 { call.slot(3) } else { own() };
    let [text, name] = [1, 2].map(|position| call.stack.to_text(call.slot(position)));
    return_compiled(call, text, &name[..name.len().min(MAX_NAME_BYTES)], globals).map(drop)
}

/// Returns to Lua the compiled function, or nil and the syntax error. The caller gets the function
/// too.
fn return_compiled<'a>(
    call: &Call<'a>,
    text: &[u8],
    name: &[u8],
    globals: Slot,
) -> CallResult<Option<Slot<'a>>> {
    if text.len() > MAX_BYTES {
        return Err(CallError::Limit("past the limit of 4 MiB on a text given to `load`"));
    }
    call.charge(100 + text.len())?;
    let name = CString::new(name.split(|&byte| byte == 0).next().unwrap_or_default());
    match call.stack.compile(text, &name.unwrap_or_default(), globals) {
        Ok(function) => call.push_result(function).map(|()| Some(function)),
        Err(error) => {
            call.push_result(LuaValue::Nil)?;
            call.push_result(error.as_str())?;
            Ok(None)
        }
    }
}
