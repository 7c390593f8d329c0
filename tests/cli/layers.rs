//! The shape of the source, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect()
}

/// Each Rust file below `src/`, as its module's path and its text up to its tests.
fn modules() -> Vec<(Vec<String>, String)> {
    let module = |file: PathBuf| {
        let relative = file.strip_prefix(source()).unwrap().with_extension("");
        let path: Vec<String> = relative.iter().map(|part| part.to_str().unwrap().into()).collect();
        let is_code =
            file.extension()? == "rs" && !path.iter().any(|part| part.starts_with("test"));
        let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let code = text.split("#[cfg(test)]\nmod tests {").next()?.to_owned();
        is_code.then(|| (path.into_iter().filter(|part| part != "mod").collect(), code))
    };
    files_in(&source()).into_iter().filter_map(module).collect()
}

/// Every path that begins `crate::` or `super::`, from the crate's root, with braces opened.
fn imports(module: &[String], text: &str) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    for (at, _) in text.match_indices("crate::").chain(text.match_indices("super::")) {
        if text[..at].ends_with(':') {
            continue;
        }
        let (mut path, mut branches) = (module.to_vec(), Vec::new());
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        for piece in text[at..].split_inclusive(|c| !is_name(c)) {
            match piece.trim_end_matches(|c| !is_name(c)) {
                "" => {}
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name.into()),
            }
            let mark = piece.chars().last().unwrap();
            if mark == '{' && !is_name(piece.chars().next().unwrap()) {
                branches.push(path.len());
            } else if mark != ':' && (branches.is_empty() || !mark.is_whitespace()) {
                found.push(path.clone());
                branches.pop_if(|_| mark == '}');
                let Some(&length) = branches.last() else { break };
                path.truncate(length);
            }
        }
    }
    found
}

#[test]
fn imports_point_down_and_libraries_stay_in_their_layers() {
    let page = fs::read_to_string(source().with_file_name("docs/architecture.md")).unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0))
        .collect();
    let folders = fs::read_dir(source()).unwrap().flatten().filter(|entry| entry.path().is_dir());
    assert_eq!(layers.len(), folders.count());
    let homes = [
        ("mlua::", "script"),
        ("minifb::", "app"),
        ("crossterm::", "app"),
        ("notify::", "store"),
        ("std::fs", "store"),
        ("clap::", "cli"),
    ];
    for (module, text) in modules() {
        let Some(depth) = layers.iter().position(|layer| module[0] == *layer) else { continue };
        for import in imports(&module, &text) {
            assert!(!layers[..depth].contains(&&*import[0]), "{module:?} imports {import:?}");
        }
        let elsewhere = homes.iter().filter(|(_, home)| *home != module[0]).map(|(name, _)| name);
        let inexact = ["f32", "f64", "HashMap", "HashSet", "std::time"];
        let threaded = ["std::thread", "mpsc", "Instant"];
        let mut banned = elsewhere
            .chain(inexact.iter().filter(|_| module[0] == "engine"))
            .chain(threaded.iter().filter(|_| ["runner", "script"].contains(&&*module[0])));
        assert_eq!(banned.find(|word| text.contains(*word)), None, "in {module:?}");
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for layer in ["app", "runner", "script"] {
        let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
        for (module, text) in modules().iter().filter(|(path, _)| path[0] == layer) {
            let Some(name) = module.get(1) else { continue };
            let imports = imports(module, text).into_iter().filter(|path| path[0] == layer);
            let siblings = imports.filter_map(|path| path.get(1).cloned());
            uses.entry(name.clone()).or_default().extend(siblings.filter(|it| it != name));
        }
        let is_leaf = |uses: &BTreeMap<_, BTreeSet<_>>, name: &String| {
            uses[name].iter().all(|used| !uses.contains_key(used))
        };
        while let Some(leaf) = uses.keys().find(|name| is_leaf(&uses, name)).cloned() {
            uses.remove(&leaf);
        }
        assert!(uses.is_empty(), "in {layer}: {uses:#?}");
    }
}

#[test]
fn imports_are_read_through_braces() {
    let text = "use crate::{a::B, c::{self, D}};\nuse super::e;\nlet x = super::super::f::g(1);";
    let paths: Vec<String> =
        imports(&["m".into(), "n".into()], text).iter().map(|it| it.join(":")).collect();
    for wanted in ["a:B", "c:D", "m:e", "f:g"] {
        assert!(paths.iter().any(|path| path == wanted), "{wanted} in {paths:?}");
    }
}

/// `cargo install --git` looks in every folder that is not hidden, and wants to find one package.
#[test]
fn there_is_no_second_package_to_install() {
    for entry in fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().flatten() {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        assert!(is_hidden || !entry.path().join("Cargo.toml").exists(), "{entry:?}");
    }
}
