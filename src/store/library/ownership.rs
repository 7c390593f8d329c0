//! Tells the user's own games from those that others have sent.

use super::Library;
use super::attempts::level_in_automatic_name;
use crate::replay::{Replay, Seat};
use crate::store::kind::Kind;
use crate::store::names::{safe_name, stem};
use crate::store::profile::{HighScore, Preferences};
use std::path::Path;

impl Library {
    /// Whether the file is in the user's `replays` folder.
    pub fn contains(&self, path: &Path) -> bool {
        let real_path = |path: &Path| self.files.fs.real_path(&self.files.cwd.join(path));
        match (real_path(path), real_path(&self.files.user_folder(Kind::Replay))) {
            (Ok(path), Ok(folder)) => path.starts_with(folder),
            _ => false,
        }
    }

    /// Whether the file was recorded here: it has an automatic recording's name and place, or one
    /// of the user's own scores refers to it.
    pub fn is_own_recording(&self, path: &Path) -> bool {
        let hall = self.profile.peek_hall_of_fame();
        let refers_to_it = |it: &&HighScore| self.profile.replay_of(it).as_deref() == Some(path);
        match hall.all_scores().find(refers_to_it) {
            Some(score) => score.is_own(),
            None => self.contains(path) && level_in_automatic_name(&stem(path)).is_some(),
        }
    }

    /// Whether each player of a replay is nameless, or has a name that has been used here.
    pub fn has_own_names(&self, replay: &Replay, preferences: &Preferences) -> bool {
        let hall = self.profile.peek_hall_of_fame();
        let mut own_names = vec![&preferences.player];
        own_names.extend(&preferences.guests);
        own_names.extend(hall.all_scores().filter(|it| it.is_own()).map(|it| &it.player));
        names(replay).all(|name| Preferences::is_nameless(name) || own_names.contains(&name))
    }

    /// Whether this very game was played here. It reads the recordings of the game's level, so call
    /// it in the background.
    pub fn was_played_here(&self, replay: &Replay) -> bool {
        let hall = self.profile.peek_hall_of_fame();
        let may_be_it = |score: &&HighScore| {
            score.is_own()
                && score.seed == replay.header.seed
                && score.ticks == replay.log.last_tick()
        };
        let mut paths = Vec::new();
        for score in hall.all_scores().filter(may_be_it) {
            match self.profile.replay_of(score).filter(|path| self.files.has_file(path)) {
                Some(path) => paths.push(path),
                None if has_result_of(replay, score) => return true,
                None => {}
            }
        }
        let level = safe_name(&replay.header.level_id);
        for file in self.finder.files_in(&self.files.user_folder(Kind::Replay), Kind::Replay) {
            if level_in_automatic_name(&file.name) == Some(&level) {
                paths.extend(file.path().map(Path::to_path_buf));
            }
        }
        let mut recordings = paths.into_iter().flat_map(|path| self.files.file(path).replay());
        recordings.any(|recording| is_same_game(&recording, replay))
    }
}

fn names(replay: &Replay) -> impl Iterator<Item = &String> {
    replay.header.seats.iter().map(|(Seat::Person(name) | Seat::Bot(name))| name)
}

/// A nameless recording is given a name when it is sent, and a score can be named afterwards.
fn may_be_same_person(one: &str, other: &str) -> bool {
    one == other || Preferences::is_nameless(one) || Preferences::is_nameless(other)
}

fn is_same_game(one: &Replay, other: &Replay) -> bool {
    one.header.seed == other.header.seed
        && one.log.presses == other.log.presses
        && one.log.checkpoints.last() == other.log.checkpoints.last()
        && names(one).zip(names(other)).all(|(one, other)| may_be_same_person(one, other))
}

/// Compares a replay with a score whose own replay has been deleted.
fn has_result_of(replay: &Replay, score: &HighScore) -> bool {
    let has_points = |scores: &[Option<i64>]| scores.contains(&Some(score.score));
    replay.log.final_scores.last().is_none_or(|end| has_points(&end.scores))
        && names(replay).any(|name| may_be_same_person(name, &score.player))
}
