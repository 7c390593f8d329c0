//! The error message for a name or a path that finds no file.

use super::{Finder, is_name};
use crate::store::files::File;
use crate::store::filesystem::io_error;
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, closest, did_you_mean, same_name};
use std::io;
use std::path::Path;

impl Finder {
    /// Explains why `given` was not found, and suggests what may have been meant. `beside` is the
    /// folder of the level that lists it.
    pub(super) fn not_found_error(
        &self,
        kind: Kind,
        given: &Path,
        beside: Option<&Path>,
    ) -> Problem {
        let what = kind.name();
        let typed = given.to_string_lossy();
        let path = beside.unwrap_or(Path::new("")).join(given);
        match self.files.fs.metadata(&self.files.cwd.join(&path)) {
            Ok(_) if typed.is_empty() => {}
            Ok(_) => {
                let problem = Problem::error(format!("`{typed}` is a folder, not a {what}"));
                let hint = format!("a folder is a {what} if it holds an {MAIN_FILE}");
                return if kind.is_script() { problem.note(hint) } else { problem };
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return io_error(&format!("cannot read this {what}"), &path, &error);
            }
            Err(_) => {}
        }
        if kind == Kind::Level
            && let Some(pack) =
                given.parent().and_then(|it| self.packs_named(it).into_iter().next())
            && let Ok(levels) = self.levels_in(&pack)
            && !levels.is_empty()
        {
            let hint = did_you_mean(&stem(given), levels.iter().map(|level| &*level.name));
            return Problem::error(format!("cannot find the level `{typed}` in its pack; {hint}"));
        }
        let near = self.files_in(path.parent().unwrap_or(&path), kind);
        let listed = self.list(kind);
        if !is_name(given) {
            let hint = suggest_for_path(given, &near, &listed);
            return Problem::error(format!("cannot find the {what} `{typed}`: no such file{hint}"));
        }
        let is_called_so =
            |other: &Kind| self.list(*other).iter().any(|f| same_name(&f.name, &typed));
        let hint = match Kind::ALL.into_iter().find(is_called_so) {
            Some(other) => format!("that is the name of a {}", other.name()),
            None => did_you_mean(&typed, listed.iter().chain(&near).map(|file| &*file.name)),
        };
        let folder = kind.folder();
        let home = self.files.user_folder(kind);
        let first = if beside.is_some() { "beside the level, " } else { "" };
        Problem::error(format!("cannot find the {what} `{typed}`; {hint}")).note(format!(
            "looked {first}in ./{folder}, in {} and among the built-in files",
            home.display()
        ))
    }
}

/// Suggests the path of a file in the same folder, or else a name, that is close to `given`. It
/// returns an empty text if none is.
fn suggest_for_path(given: &Path, in_same_folder: &[File], named: &[File]) -> String {
    let names = in_same_folder.iter().chain(named).map(|file| file.name.as_str());
    let Some(name) = closest(&stem(given), names) else { return String::new() };
    match in_same_folder.iter().find(|file| file.name == name) {
        Some(file) => format!("; did you mean `{file}`?"),
        None => format!("; did you mean `{name}`?"),
    }
}
