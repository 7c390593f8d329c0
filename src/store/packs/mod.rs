//! Builds packs from levels, and installs the packs that the user receives.

mod compare;
mod install;

pub use install::PackUpdate;

use super::files::{File, Files, Pack, WithProblem};
use super::finder::Finder;
use super::kind::Kind;
use super::loader::Loader;
use super::pack_format::{self, Ghost, PackContents};
use crate::level::PackInfo;
use crate::replay::{Header, Replay};
use crate::text::Problem;

/// Builds packs to send, and installs and updates the ones that are received.
#[derive(Clone, Debug)]
pub struct Packs {
    files: Files,
    finder: Finder,
}

impl Packs {
    pub(super) fn new(files: &Files, finder: &Finder) -> Self {
        Self { files: files.clone(), finder: finder.clone() }
    }

    /// Builds a pack of these levels with their mods and ghosts. It comes with a warning for each
    /// ghost that is left out. If the levels are a whole pack, its description goes with them.
    pub fn build(
        &self,
        name: &str,
        levels: &[File],
    ) -> Result<(PackContents, Vec<Problem>), Problem> {
        let is_all_of =
            |pack| self.finder.levels_in(&pack).is_ok_and(|it| it.len() == levels.len());
        let info = match levels.first() {
            Some(first) if self.finder.pack_of(first).map_or(levels.len() == 1, is_all_of) => {
                info_to_send(self.finder.info_of_level(first))?
            }
            _ => None,
        };
        self.build_with(name, info, levels)
    }

    fn build_with(
        &self,
        name: &str,
        info: Option<PackInfo>,
        levels: &[File],
    ) -> Result<(PackContents, Vec<Problem>), Problem> {
        let mut contents =
            PackContents { name: name.into(), info, levels: Vec::new(), mods: Vec::new() };
        let loader = Loader::new(&self.files, &self.finder.with_listing_cache());
        let mut warnings = Vec::new();
        let mut size = 0;
        pack_format::check_level_count(levels.len())?;
        for file in levels {
            contents.check_new_level_name(&file.name).map_err(|it| it.in_file(file))?;
            let header = loader.level_header(file.reference())?;
            let ghost = trial_ghost(&loader, file, &header).unwrap_or_else(|mut problem| {
                problem.message += ", so the ghost is left out";
                warnings.push(problem.into_warning());
                None
            });
            let text = file.source(Kind::Level)?.text;
            let added = contents.add_level(&file.name, header, Some(&text), ghost);
            size += added.map_err(|it| it.in_file(file))?;
            // Checking after each level refuses a huge folder before all of it is read.
            pack_format::check_size(size)?;
        }
        pack_format::check_mod_count(contents.mods.len())?;
        pack_format::check_size(contents.to_text().len())?;
        Ok((contents, warnings))
    }

    /// Returns a pack's contents: read from its file, or built from its folder as by
    /// [`Self::build`].
    pub fn contents_of(&self, pack: &Pack) -> Result<(PackContents, Vec<Problem>), Problem> {
        match pack.file() {
            Some(path) => Ok(((*self.finder.read_pack_file(path)?.contents).clone(), Vec::new())),
            None => {
                let info = info_to_send(self.finder.info_of(pack))?;
                self.build_with(&pack.name, info, &self.finder.levels_in(pack)?)
            }
        }
    }
}

/// Refuses a description that has an error, and gives its cover the name that it has in a pack.
fn info_to_send(found: WithProblem<Option<PackInfo>>) -> Result<Option<PackInfo>, Problem> {
    if let Some(error) = found.problem.filter(Problem::is_error) {
        return Err(error);
    }
    let Some(mut info) = found.value else { return Ok(None) };
    if info.cover_png.is_some() {
        info.cover = PackInfo::COVER_FILE.into();
    }
    if info.commented_text.is_some() {
        info.commented_text = Some(info.file_text());
    }
    Ok(Some(info))
}

/// Returns the ghost of a level's trial, if it has both. A ghost that is unreadable or stale is an
/// error.
fn trial_ghost(loader: &Loader, level: &File, game: &Header) -> Result<Option<Ghost>, Problem> {
    if game.level.trial.is_none() {
        return Ok(None);
    }
    let Some(Replay { mut header, log }) = loader.ghost_of(&level.reference()).transpose()? else {
        return Ok(None);
    };
    if let Some(warning) = stale_ghost_warning(&header, game) {
        return Err(warning.in_file(level));
    }
    // A pack does not store a ghost's own copies of the mods, so it plays with the level's.
    header.replace_mods(game.mods.clone());
    Ok(Some(Ghost {
        rules: header.rules,
        player: header.seats.remove(0),
        carry: header.carry,
        log,
    }))
}

/// Returns a warning if the ghost was not recorded in this game's trial. The mods' text is not
/// compared, since most edits to it do not change how the game plays.
pub fn stale_ghost_warning(ghost: &Header, game: &Header) -> Option<Problem> {
    let then = &ghost.level;
    let now = &game.level;
    let names = |header: &Header| Vec::from_iter(header.mods.iter().map(|it| it.name.clone()));
    let differences = [
        (ghost.seed != now.trial?.seed, "another seed"),
        (ghost.seats.len() != 1, "several players"),
        (then.map != now.map, "another map"),
        ((then.rules, then.turn_based) != (now.rules, now.turn_based), "other rules"),
        (names(ghost) != names(game), "other mods"),
        (ghost.settings != game.settings, "other settings"),
    ];
    let (_, what) = differences.into_iter().find(|&(differs, _)| differs)?;
    Some(Problem::warning(format!("the ghost no longer matches the trial: it has {what}")))
}
