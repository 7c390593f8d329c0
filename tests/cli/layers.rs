//! The shape of the source, as `docs/architecture.md` gives it.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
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

fn names(path: &str) -> Names {
    path.split("::").map(String::from).collect()
}

/// What one file's code says, outside its tests. Paths are as they are written.
#[derive(Default)]
struct Module {
    paths: Vec<Names>,
    /// The path of each name that a `use` brings in. Child modules can reach private ones too.
    imports: BTreeMap<String, Names>,
    /// The paths that stand before a `*`.
    globs: Vec<Names>,
    /// The names of the types, functions and constants that it defines.
    items: BTreeSet<String>,
}

impl Module {
    fn parse(code: &str) -> Self {
        let mut module = Self::default();
        module.read_code(code.parse().unwrap());
        module
    }

    fn read_code(&mut self, tokens: TokenStream) {
        const DEFINING: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let word = match token {
                TokenTree::Ident(word) => word.to_string(),
                TokenTree::Group(group) => {
                    self.read_code(group.stream());
                    continue;
                }
                _ => continue,
            };
            let next = match tokens.peek() {
                Some(TokenTree::Group(_)) | None => String::new(),
                Some(token) => token.to_string(),
            };
            if word == "mod" {
                // Tests may use anything, so their body is skipped.
                if let Some(TokenTree::Group(body)) = tokens.nth(1)
                    && next != "tests"
                {
                    self.read_inline_module(body.stream());
                }
            } else if word == "use" && next != "<" {
                let tree = tokens.by_ref().take_while(|token| token.to_string() != ";");
                self.read_use(tree.collect(), &[]);
            } else if DEFINING.contains(&word.as_str()) {
                self.items.insert(next);
            } else {
                let mut path = vec![word];
                while tokens.next_if(begins_two_colons).is_some() {
                    tokens.next();
                    let name = tokens.next_if(|token| matches!(token, TokenTree::Ident(_)));
                    path.extend(name.map(|name| name.to_string()));
                }
                self.paths.push(path);
            }
        }
    }

    /// What a module within the file uses counts as used by the file, which is its `super`.
    fn read_inline_module(&mut self, body: TokenStream) {
        let mut inner = Self::default();
        inner.read_code(body);
        for mut path in inner.paths {
            if path[0] == "super" {
                path[0] = "self".into();
            }
            self.paths.push(path);
        }
    }

    /// Reads what follows `use`, or what is inside its braces. `stem` is what stands before those.
    fn read_use(&mut self, tokens: TokenStream, stem: &[String]) {
        let tokens = Vec::from_iter(tokens);
        for branch in tokens.split(|token| token.to_string() == ",") {
            let words = branch.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
            let words = Vec::from_iter(words.map(ToString::to_string));
            let mut path = stem.to_vec();
            path.extend(words.iter().take_while(|word| *word != "as").cloned());
            path.pop_if(|last| last == "self");
            match branch.last() {
                None => continue,
                Some(TokenTree::Group(group)) => {
                    self.read_use(group.stream(), &path);
                    continue;
                }
                Some(TokenTree::Punct(_)) => self.globs.push(path.clone()),
                Some(_) => {
                    let name = words.last().filter(|word| *word != "self").or(path.last());
                    self.imports.insert(name.unwrap().clone(), path.clone());
                }
            }
            self.paths.push(path);
        }
    }
}

/// The modules of a crate, by their paths from its root.
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    /// Reads every file below `src/` that is not a test.
    fn read() -> Self {
        let mut modules = BTreeMap::new();
        for file in files_in(&source()) {
            let relative = file.strip_prefix(source()).unwrap().with_extension("");
            let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
            let path: Names = parts.filter(|part| part != "mod" && part != "lib").collect();
            let is_test = path.iter().any(|part| part == "tests" || part == "testing");
            if file.extension().is_some_and(|ending| ending == "rs") && !is_test {
                modules.insert(path, Module::parse(&fs::read_to_string(&file).unwrap()));
            }
        }
        Self(modules)
    }

    /// Returns the module that defines what `path` means in the module `from`, following imports
    /// and re-exports. Returns `None` for what is not of this crate.
    fn definer(&self, from: &[String], path: &[String]) -> Option<Names> {
        let (first, rest) = path.split_first()?;
        match first.as_str() {
            "crate" => self.descend(&[], rest),
            "self" => self.descend(from, rest),
            "super" => self.descend(from, path),
            // A lone word that is also the name of a child module is a variable.
            _ if rest.is_empty() && self.0.contains_key(&[from, path].concat()) => None,
            _ if self.knows(from, first) => self.descend(from, path),
            _ => None,
        }
    }

    fn descend(&self, module: &[String], path: &[String]) -> Option<Names> {
        let Some((name, rest)) = path.split_first() else { return Some(module.into()) };
        let child = [module, &path[..1]].concat();
        if name == "self" {
            self.descend(module, rest)
        } else if name == "super" {
            self.descend(&module[..module.len() - 1], rest)
        } else if self.0.contains_key(&child) {
            self.descend(&child, rest)
        } else if let Some(import) = self.0[module].imports.get(name) {
            // In `use serde::{self}` the name is that of another crate.
            if import[0] == *name { None } else { self.definer(module, &[import, rest].concat()) }
        } else if let Some(globbed) = self.glob_with(module, name) {
            self.descend(&globbed, path)
        } else {
            Some(module.into())
        }
    }

    /// Returns whether `name` means anything of this crate in `module`.
    fn knows(&self, module: &[String], name: &String) -> bool {
        self.has(module, name) || self.glob_with(module, name).is_some()
    }

    fn has(&self, module: &[String], name: &String) -> bool {
        let Module { imports, items, .. } = &self.0[module];
        let child = [module, std::slice::from_ref(name)].concat();
        imports.contains_key(name) || items.contains(name) || self.0.contains_key(&child)
    }

    /// Returns the module from which a `*` brings `name` into `module`.
    fn glob_with(&self, module: &[String], name: &String) -> Option<Names> {
        if self.has(module, name) {
            return None;
        }
        let is_ours = |glob: &&Names| {
            ["crate", "super", "self"].contains(&&*glob[0]) || self.has(module, &glob[0])
        };
        let globs = self.0[module].globs.iter().filter(is_ours);
        globs
            .filter_map(|glob| self.definer(module, &[glob, &names("self")[..]].concat()))
            .find(|other| self.has(other, name))
    }

    /// Returns a description of each cycle among the modules directly inside one top-level folder.
    fn cycles(&self) -> Vec<String> {
        // For each such module, those beside it that it uses, each with one example.
        let mut uses = BTreeMap::<&[String], BTreeMap<Names, String>>::new();
        for (name, module) in self.0.iter().filter(|(name, _)| name.len() >= 2) {
            for path in &module.paths {
                let Some(used) = self.definer(name, path) else { continue };
                if used.len() >= 2 && used[0] == name[0] && used[1] != name[1] {
                    let example = format!("{} uses {}", name.join("::"), path.join("::"));
                    uses.entry(&name[..2]).or_default().entry(used[..2].into()).or_insert(example);
                }
            }
        }
        let mut cycles = BTreeSet::new();
        for &start in uses.keys() {
            // A breadth-first search finds the shortest way back to the start.
            let mut queue = VecDeque::from([(start, Vec::new())]);
            let mut seen = BTreeSet::new();
            while let Some((at, mut examples)) = queue.pop_front() {
                if at == start && !examples.is_empty() {
                    examples.sort();
                    cycles.insert(examples.join(", and "));
                    break;
                }
                for (next, example) in uses.get(at).into_iter().flatten() {
                    if seen.insert(next) {
                        queue.push_back((next, [&examples[..], &[example.as_str()]].concat()));
                    }
                }
            }
        }
        Vec::from_iter(cycles)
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
        ("hound::", "audio"),
    ];
    let source = Crate::read();
    for (module, Module { paths, .. }) in &source.0 {
        let Some(depth) =
            layers.iter().position(|layer| module.first().is_some_and(|it| it == layer))
        else {
            continue;
        };
        let mut banned = match layers[depth] {
            "engine" => vec!["f32", "f64", "HashMap", "HashSet", "std::time", "std::thread"],
            "runner" | "script" => vec!["std::thread", "mpsc", "Instant"],
            _ => vec![],
        };
        banned.extend(homes.iter().filter(|(_, home)| module[0] != *home).map(|(name, _)| name));
        for path in paths {
            let text = path.join("::");
            let is_below =
                |used: Names| used.first().is_none_or(|it| layers[depth..].contains(&&**it));
            let points_up = !source.definer(module, path).is_none_or(is_below);
            let is_banned = banned.iter().any(|name| text.contains(name));
            assert!(!points_up && !is_banned, "{module:?} uses {text}");
        }
    }
}

#[test]
fn no_modules_of_a_folder_import_each_other_in_a_cycle() {
    let cycles = Crate::read().cycles();
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn a_cycle_is_found_however_its_imports_are_written() {
    let cycles = |code_of_b: &str| {
        let files = [
            ("top", "pub use a::A; use a::Private as Renamed; pub use c::*; pub struct Own;"),
            ("top::a", "pub use inner::A; use super::b::B;"),
            ("top::a::inner", "pub struct A;"),
            ("top::b", code_of_b),
            ("top::c", "pub fn d() { super::b::f() }"),
        ];
        let modules = files.map(|(path, code)| (names(path), Module::parse(code)));
        Crate(modules.into_iter().chain([(Vec::new(), Module::default())]).collect()).cycles().len()
    };
    let cyclic = [
        "use super::A;",
        "use crate::{top::{self, Renamed as R}};",
        "use crate::top; fn f(_: top::A) {}",
        "use super::*; fn f(_: A) {}",
        "use super::d;",
        "fn f() { print!(\"{}\", super::super::top::A::new::<u8>()) }",
    ];
    for code in cyclic {
        assert_eq!(cycles(code), 1, "{code}");
    }
    let harmless = ["use super::Own;", "// use super::A;", "mod tests { use super::super::A; }"];
    for code in harmless {
        assert_eq!(cycles(code), 0, "{code}");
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
