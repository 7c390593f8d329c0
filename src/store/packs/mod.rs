//! Gathers levels, their mods and their ghosts into a pack.

mod compare;
mod install;

pub use install::PackUpdate;

use super::files::{File, Files, Pack};
use super::finder::Finder;
use super::loader::{LoadRequest, Loader};
use super::pack_format;
use super::pack_format::{Ghost, PackContents};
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

    /// A pack of these levels, and a warning for each thing that is left out of it.
    pub fn build(
        &self,
        name: &str,
        levels: &[File],
    ) -> Result<(PackContents, Vec<Problem>), Problem> {
        let mut packed = PackContents { name: name.into(), levels: Vec::new(), mods: Vec::new() };
        let loader = Loader::new(&self.files, &self.finder.with_listing_cache());
        let mut warnings = Vec::new();
        let mut size = 0;
        pack_format::check_level_count(levels.len())?;
        for file in levels {
            packed.check_new_level_name(&file.name).map_err(|it| it.in_file(file))?;
            let header = loader.load_game(&LoadRequest::new(file.reference())).game?.header;
            let ghost = header.level.trial.and_then(|_| loader.ghost_of(&file.reference()));
            let ghost = ghost.map(|ghost| packed_ghost(ghost?, &header, file));
            let ghost = ghost.transpose().unwrap_or_else(|mut problem| {
                problem.message += ", so the ghost is left out";
                warnings.push(problem.into_warning());
                None
            });
            size += packed.add_level(&file.name, header, ghost).map_err(|it| it.in_file(file))?;
            // Checked on the way too, so that far too large a folder is refused early.
            pack_format::check_size(size)?;
        }
        pack_format::check_mod_count(packed.mods.len())?;
        pack_format::check_size(packed.to_text().len())?;
        Ok((packed, warnings))
    }
}

fn packed_ghost(mut ghost: Replay, game: &Header, level: &File) -> Result<Ghost, Problem> {
    stale_ghost_warning(&ghost.header, game).map_or(Ok(()), |fault| Err(fault.in_file(level)))?;
    // A pack has no room for the ghost's own copies of the mods, so it plays with the level's.
    ghost.header.replace_mods(game.mods.clone());
    let Replay { header: Header { rules, mut seats, .. }, log } = ghost;
    Ok(Ghost { rules, player: seats.remove(0), log })
}

/// A warning if a ghost was not recorded in the trial of this game's level. The text of the mods is
/// not compared, since most changes to it leave the game as it was.
pub fn stale_ghost_warning(ghost: &Header, game: &Header) -> Option<Problem> {
    let (then, now) = (&ghost.level, &game.level);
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

impl Packs {
    /// All that a pack needs to be played, and a warning for each thing that is left out.
    pub fn contents_of(&self, pack: &Pack) -> Result<(PackContents, Vec<Problem>), Problem> {
        match pack.file() {
            Some(path) => Ok(((*self.finder.read_pack_file(path)?.packed).clone(), Vec::new())),
            None => self.build(&pack.name, &self.finder.levels_in(pack)?),
        }
    }
}
