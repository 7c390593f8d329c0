//! The shape of the source, as `docs/architecture.md` gives it.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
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

/// A Rust path, such as `["std", "fs"]`.
type Names = Vec<String>;

/// Each module below `src/` but the tests, and the paths that it names.
fn modules() -> Vec<(Names, Vec<Names>)> {
    let module = |file: PathBuf| {
        let relative = file.strip_prefix(source()).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Names = parts.filter(|part| part != "mod").collect();
        let is_test = module.iter().any(|part| part == "tests" || part == "testing");
        (file.extension()? == "rs" && !is_test).then(|| {
            let paths = paths_in(&module, &fs::read_to_string(&file).unwrap());
            (module, paths)
        })
    };
    files_in(&source()).into_iter().filter_map(module).collect()
}

/// Every path in a module's code. Those that begin with `super` are given from `crate`.
fn paths_in(module: &[String], code: &str) -> Vec<Names> {
    let mut paths = Vec::new();
    read_paths(code.parse().unwrap(), &[], &mut paths);
    for path in paths.iter_mut().filter(|path| path[0] == "super") {
        let steps = path.iter().take_while(|name| *name == "super").count();
        path.splice(..steps, module[..module.len() - steps].iter().cloned());
        path.insert(0, "crate".into());
    }
    paths
}

/// `stem` is what stands before the braces of a `use`, if the tokens are inside them.
fn read_paths(tokens: TokenStream, stem: &[String], paths: &mut Vec<Names>) {
    let (mut tokens, mut path) = (tokens.into_iter().peekable(), stem.to_vec());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) if name == "mod" => {
                // A module of tests may use anything, so its body is passed over.
                tokens
                    .next()
                    .filter(|name| name.to_string() == "tests")
                    .and_then(|_| tokens.next());
            }
            TokenTree::Ident(name) if name == "as" && !stem.is_empty() => _ = tokens.next(),
            TokenTree::Ident(name) => {
                path.push(name.to_string());
                if tokens.next_if(begins_two_colons).and_then(|_| tokens.next()).is_some() {
                    continue;
                }
                paths.push(path);
            }
            TokenTree::Group(group) => {
                let stem = if group.delimiter() == Delimiter::Brace { &path[..] } else { &[] };
                read_paths(group.stream(), stem, paths);
            }
            // A `*` or a `<` ends a path too.
            _ if path.len() > stem.len() => paths.push(path),
            _ => {}
        }
        path = stem.to_vec();
    }
}

fn begins_two_colons(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == ':' && it.spacing() == Spacing::Joint)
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
        ("clap::", "cli"),
        ("minifb::", "frontends"),
        ("crossterm::", "frontends"),
        ("tiny_skia::", "render"),
        ("fontdue::", "render"),
        ("notify_debouncer_mini::", "store"),
        ("std::fs", "store"),
        ("mlua::", "script"),
    ];
    for (module, paths) in modules() {
        let Some(depth) = layers.iter().position(|layer| module[0] == *layer) else { continue };
        let mut banned = match layers[depth] {
            "engine" => vec!["f32", "f64", "HashMap", "HashSet", "std::time", "std::thread"],
            "runner" | "script" => vec!["std::thread", "mpsc", "Instant"],
            _ => vec![],
        };
        banned.extend(homes.iter().filter(|(_, home)| module[0] != *home).map(|(name, _)| name));
        for path in paths {
            let text = path.join("::");
            let is_below = |layer: &String| layers[depth..].contains(&&**layer);
            let points_up = path[0] == "crate" && !path.get(1).is_none_or(is_below);
            let is_banned = banned.iter().any(|name| text.contains(name));
            assert!(!points_up && !is_banned, "{module:?} uses {text}");
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let modules = modules();
    for layer in ["frontends", "screens", "ui", "runner", "script"] {
        let mut uses = BTreeMap::<&String, BTreeSet<&String>>::new();
        for (module, paths) in modules.iter().filter(|(module, _)| module[0] == layer) {
            let Some(name) = module.get(1) else { continue };
            let inside = paths.iter().filter(|path| path.iter().take(2).eq(["crate", layer]));
            let siblings = inside.filter_map(|path| path.get(2));
            uses.entry(name).or_default().extend(siblings.filter(|sibling| *sibling != name));
        }
        let is_leaf = |uses: &BTreeMap<_, BTreeSet<_>>, name: &String| {
            uses[name].iter().all(|used| !uses.contains_key(used))
        };
        while let Some(&leaf) = uses.keys().find(|name| is_leaf(&uses, name)) {
            uses.remove(leaf);
        }
        assert!(uses.is_empty(), "in {layer}: {uses:#?}");
    }
}

#[test]
fn paths_are_read_through_braces_and_macros_and_not_from_comments_or_tests() {
    let code = r#"
        use crate::{a::B, c::{self, D as E, f::*}};
        use {std::{fs, io}, super::g};
        // crate::comment
        fn h(i: super::super::j::K) { print!("crate::text {}", crate::l::m::<u8>()) }
        mod tests { use crate::test; }
        use crate::last;
    "#;
    let paths = paths_in(&["x".into(), "y".into()], code);
    let long = paths.iter().map(|path| path.join("::")).filter(|path| path.contains("::"));
    assert_eq!(
        Vec::from_iter(long).join(" "),
        "crate::a::B crate::c::self crate::c::D crate::c::f std::fs std::io crate::x::g \
         crate::j::K crate::l::m crate::last"
    );
}

/// `cargo install --git` looks in every folder that is not hidden, and wants to find one package.
#[test]
fn there_is_no_second_package_to_install() {
    for entry in fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().flatten() {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        assert!(is_hidden || !entry.path().join("Cargo.toml").exists(), "{entry:?}");
    }
}
