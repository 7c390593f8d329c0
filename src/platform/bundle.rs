//! The built-in levels, scripts and replays, as plain data.
//!
//! A desktop binary has them compiled in. The WebAssembly module does not: each exported page
//! carries them as an archive, so changing one needs no WebAssembly toolchain.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BundledFile {
    /// The path from the root of the repository, such as `levels/box.ron`.
    pub path: &'static Path,
    pub bytes: &'static [u8],
}

#[cfg(not(target_family = "wasm"))]
mod source {
    use super::BundledFile;
    use include_dir::{Dir, DirEntry, include_dir};
    use std::path::Path;
    use std::sync::LazyLock;

    static FOLDERS: [(&str, Dir); 3] = [
        ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
        ("replays", include_dir!("$CARGO_MANIFEST_DIR/replays")),
        ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ];

    /// Returns every built-in file, sorted by path.
    pub fn bundled_files() -> &'static [BundledFile] {
        static FILES: LazyLock<Vec<BundledFile>> = LazyLock::new(|| {
            let mut files = Vec::new();
            for (name, folder) in &FOLDERS {
                add_files(name, folder, &mut files);
            }
            files.sort_by_key(|file| file.path);
            files
        });
        &FILES
    }

    fn add_files(root: &str, folder: &'static Dir, files: &mut Vec<BundledFile>) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(subfolder) => add_files(root, subfolder, files),
                DirEntry::File(file) => {
                    let path = format!("{root}/{}", file.path().display());
                    files
                        .push(BundledFile { path: Path::new(path.leak()), bytes: file.contents() });
                }
            }
        }
    }
}

#[cfg(target_family = "wasm")]
mod source {
    use super::{BundledFile, read_archive};
    use std::sync::OnceLock;

    static FILES: OnceLock<Vec<BundledFile>> = OnceLock::new();

    /// Takes the archive from the page. The script sends it before any other message.
    pub fn set_bundled_files(archive: Vec<u8>) {
        FILES.get_or_init(|| read_archive(archive.leak()).expect("an archive of built-in files"));
    }

    /// Returns every built-in file, sorted by path. A worker has none, and must not call this.
    pub fn bundled_files() -> &'static [BundledFile] {
        FILES.get().expect("the built-in files")
    }
}

pub use source::*;

/// Writes each file as a line `SIZE PATH`, followed by its bytes. A page and its module always come
/// from the same build, so this format has no version.
#[cfg(not(target_family = "wasm"))]
pub fn write_archive(files: &[BundledFile]) -> Vec<u8> {
    let mut archive = Vec::new();
    for BundledFile { path, bytes } in files {
        archive.extend(format!("{} {}\n", bytes.len(), path.display()).bytes());
        archive.extend(*bytes);
    }
    archive
}

/// Reads what `write_archive` wrote. Returns `None` if it is malformed.
#[cfg(any(test, target_family = "wasm"))]
pub fn read_archive(mut archive: &'static [u8]) -> Option<Vec<BundledFile>> {
    let mut files = Vec::new();
    while !archive.is_empty() {
        let line_end = archive.iter().position(|&byte| byte == b'\n')?;
        let (size, path) = str::from_utf8(&archive[..line_end]).ok()?.split_once(' ')?;
        let (bytes, rest) = archive[line_end + 1..].split_at_checked(size.parse().ok()?)?;
        files.push(BundledFile { path: Path::new(path), bytes });
        archive = rest;
    }
    Some(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_holds_every_built_in_file_as_the_repository_has_it() {
        let files = read_archive(write_archive(bundled_files()).leak()).unwrap();
        assert_eq!(files, bundled_files());
        for path in ["levels/box.ron", "scripts/for_levels/undermoon/umbra.png"] {
            let file = files.iter().find(|file| file.path == Path::new(path)).unwrap();
            let on_disk = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
            assert_eq!(file.bytes, on_disk.unwrap());
        }
    }

    #[test]
    fn an_archive_that_is_cut_short_is_refused() {
        assert_eq!(read_archive(b"4 levels/a.ron\nabc"), None);
    }
}
