//! What to say when a name or a path leads nowhere.

use super::{Finder, is_name};
use crate::store::filesystem::failure;
use crate::store::kind::Kind;
use crate::store::names::stem;
use crate::text::folder::MAIN_FILE;
use crate::text::{Problem, closest, did_you_mean, same_name};
use std::io;
use std::path::Path;

impl Finder {
    pub(in crate::store) fn missing(
        &self,
        kind: Kind,
        given: &Path,
        beside: Option<&Path>,
    ) -> Problem {
        let (what, typed) = (kind.name(), given.to_string_lossy());
        let path = beside.unwrap_or(Path::new("")).join(given);
        match self.files.fs.metadata(&self.files.cwd.join(&path)) {
            Ok(_) if typed.is_empty() => {}
            Ok(_) => {
                let problem = Problem::error(format!("`{typed}` is a folder, not a {what}"));
                let hint = format!("a folder is a {what} if it holds an {MAIN_FILE}");
                return if kind.is_script() { problem.note(hint) } else { problem };
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return failure(&format!("cannot read this {what}"), &path, &error);
            }
            Err(_) => {}
        }
        if kind == Kind::Level
            && let Some(pack) =
                given.parent().and_then(|it| self.packs_called(it).into_iter().next())
            && let Ok(levels) = self.levels_in(&pack)
            && !levels.is_empty()
        {
            let hint = did_you_mean(&stem(given), levels.iter().map(|level| &*level.name));
            return Problem::error(format!("cannot find the level `{typed}` in its pack; {hint}"));
        }
        let near = self.files_in(path.parent().unwrap_or(&path), kind);
        let listed = self.list(kind);
        if !is_name(given) {
            let paths = near.iter().map(|file| (&*file.name, file.to_string()));
            let names = listed.iter().map(|file| (&*file.name, file.name.clone()));
            let known: Vec<(&str, String)> = paths.chain(names).collect();
            let meant = closest(&stem(given), known.iter().map(|(name, _)| *name))
                .and_then(|meant| known.iter().find(|(name, _)| *name == meant));
            let hint = meant.map(|(_, how)| format!("; did you mean `{how}`?")).unwrap_or_default();
            return Problem::error(format!("cannot find the {what} `{typed}`: no such file{hint}"));
        }
        let is_called_so =
            |other: &Kind| self.list(*other).iter().any(|f| same_name(&f.name, &typed));
        let hint = match Kind::ALL.into_iter().find(is_called_so) {
            Some(other) => format!("that is the name of a {}", other.name()),
            None => did_you_mean(&typed, listed.iter().chain(&near).map(|file| &*file.name)),
        };
        let (folder, home) = (kind.folder(), self.files.user_folder(kind));
        let first = if beside.is_some() { "beside the level, " } else { "" };
        Problem::error(format!("cannot find the {what} `{typed}`; {hint}")).note(format!(
            "looked {first}in ./{folder}, in {} and among the built-in files",
            home.display()
        ))
    }
}
