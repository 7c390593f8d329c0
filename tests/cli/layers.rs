//! The shape of the source, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_point_down_and_libraries_stay_in_their_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0))
        .collect();
    assert_eq!(
        layers.len(),
        fs::read_dir(root.join("src"))
            .unwrap()
            .flatten()
            .filter(|entry| entry.path().is_dir())
            .count()
    );
    let homes = [
        ("mlua::", "script"),
        ("minifb::", "app"),
        ("crossterm::", "app"),
        ("notify::", "store"),
        ("clap::", "cli"),
    ];
    for (depth, layer) in layers.iter().enumerate() {
        let above = layers[..depth].iter().map(|above| format!("crate::{above}"));
        let elsewhere =
            homes.iter().filter(|(_, home)| home != layer).map(|(name, _)| name.to_string());
        let inexact =
            ["f32", "f64", "HashMap", "HashSet", "std::time", "std::fs"].map(String::from);
        let banned: Vec<String> = above
            .chain(elsewhere)
            .chain(inexact.into_iter().filter(|_| *layer == "engine"))
            .collect();
        for file in files_in(&root.join("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            assert_eq!(
                banned.iter().find(|word| text.contains(*word)),
                None,
                "in {}",
                file.display()
            );
        }
    }
}
