//! Gathers levels, their mods and their ghosts into a pack.

use super::format::{self, Ghost, Packed, PackedLevel};
use crate::replay::{Header, Replay};
use crate::store::names::level_file_name;
use crate::store::{File, Request, Store};
use crate::text::{Problem, Source};

impl Store {
    /// A pack of these levels, and a warning for each thing that is left out of it.
    pub fn gather(&self, name: &str, levels: &[File]) -> Result<(Packed, Vec<Problem>), Problem> {
        let mut packed = Packed { name: name.into(), levels: Vec::new(), mods: Vec::new() };
        let (store, mut warnings, mut size) = (self.listing_once(), Vec::new(), 0);
        format::check_level_count(levels.len())?;
        for file in levels {
            packed.check_new_level_name(&file.name).map_err(|it| it.in_file(file))?;
            let header = store.load_game(&Request::new(file.reference())).game?.header;
            let ghost = header.level.trial.and_then(|_| store.ghost_of(&file.reference()));
            let ghost = ghost.map(|ghost| packed_ghost(ghost?, &header, file));
            let ghost = ghost.transpose().unwrap_or_else(|mut problem| {
                problem.message += ", so the ghost is left out";
                warnings.push(problem.into_warning());
                None
            });
            size += packed.add_level(&file.name, header, ghost).map_err(|it| it.in_file(file))?;
            // Checked on the way too, so that far too large a folder is refused early.
            format::check_size(size)?;
        }
        format::check_mod_count(packed.mods.len())?;
        format::check_size(packed.to_text().len())?;
        Ok((packed, warnings))
    }
}

impl Packed {
    /// A pack of this one game's level and mods.
    pub(super) fn of_level(header: Header) -> Result<Self, Problem> {
        let name = level_file_name(&header.level_id);
        let mut packed = Self { name: name.clone(), levels: Vec::new(), mods: Vec::new() };
        packed.add_level(&name, header, None)?;
        format::check_size(packed.to_text().len()).map(|()| packed)
    }

    /// Adds a level and its mods, and returns how many bytes of mods that added.
    fn add_level(
        &mut self,
        id: &str,
        header: Header,
        ghost: Option<Ghost>,
    ) -> Result<usize, Problem> {
        let Header { mut level, mods, settings, .. } = header;
        level.mods = mods.iter().map(|source| source.name.clone()).collect();
        level.settings = settings;
        let mut own_mods = Vec::new();
        let mut added = 0;
        for Source { name, text, others, .. } in mods {
            format::check_mod_name(&name)?;
            let source = Source::lua_with(&name, &text, (*others).clone());
            match self.mod_called(&name) {
                Some(shared) if *shared == source => continue,
                // Renaming it would change its random numbers.
                Some(_) => own_mods.push(source),
                None => self.mods.push(source),
            }
            added += text.len() + others.values().map(|bytes| bytes.len()).sum::<usize>();
        }
        self.levels.push(PackedLevel { id: id.into(), level, ghost, mods: own_mods });
        Ok(added)
    }
}

fn packed_ghost(ghost: Replay, game: &Header, level: &File) -> Result<Ghost, Problem> {
    ghost_fault(&ghost.header, game).map_or(Ok(()), |fault| Err(fault.in_file(level)))?;
    let Replay { header: Header { rules, mut seats, .. }, log } = ghost;
    Ok(Ghost { rules, player: seats.remove(0), log })
}

/// A warning if a ghost was not recorded in the trial of this game's level. The text of the mods is
/// not compared, since most changes to it leave the game as it was.
pub fn ghost_fault(ghost: &Header, game: &Header) -> Option<Problem> {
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
