//! A level file as it is deserialized, and the validation that turns it into a `Level`.

use super::notation::{Bounded, Place, SettingsMap};
use super::places::{place_of_cell, place_of_problem};
use super::trial::TrialFile;
use super::{Level, MAX_GOAL_TEXT, grid};
use crate::engine::{Goal, Rules, limits};
use crate::frame::Palette;
use crate::text::{Problem, did_you_mean};
use serde::Deserialize;

const MAP_EXAMPLE: &str = r####"write its rows as in `map: ["###", "#>."]`"####;

const GOAL_EXAMPLE: &str = "write Endless, or Eat, Length, Score or Survive as in `Eat(10)`, \
                            or `Custom(\"Reach the door\")`";

#[derive(Deserialize)]
#[serde(rename = "Level", default, deny_unknown_fields)]
pub struct LevelFile {
    name: String,
    author: String,
    description: String,
    map: Bounded<String, { limits::BOARD_SIDE }>,
    length: i64,
    interval_ms: i64,
    food: i64,
    wrap: bool,
    tail_chase: bool,
    turn_based: bool,
    goal: GoalFile,
    mods: Bounded<String, { limits::MODS }>,
    settings: SettingsMap,
    palette: String,
    trial: Option<TrialFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Goal")]
enum GoalFile {
    Endless,
    Eat(u64),
    Length(u64),
    Score(i64),
    Survive(u64),
    Custom(String),
}

impl GoalFile {
    /// Returns the goal as the rules see it, and a custom goal's words.
    fn split(self) -> (Goal, String) {
        let goal = match self {
            Self::Endless => Goal::Endless,
            Self::Eat(count) => Goal::Eat(count),
            Self::Length(length) => Goal::Length(length),
            Self::Score(score) => Goal::Score(score),
            Self::Survive(ticks) => Goal::Survive(ticks),
            Self::Custom(words) => return (Goal::Custom, words),
        };
        (goal, String::new())
    }
}

impl Default for LevelFile {
    fn default() -> Self {
        let rules = Rules::default();
        Self {
            name: String::new(),
            author: String::new(),
            description: String::new(),
            map: Bounded::default(),
            length: rules.length.into(),
            interval_ms: rules.interval_ms.into(),
            food: rules.food.into(),
            wrap: rules.wrap,
            tail_chase: rules.tail_chase,
            turn_based: false,
            goal: GoalFile::Endless,
            mods: Bounded::default(),
            settings: SettingsMap::default(),
            palette: Palette::default().name().into(),
            trial: None,
        }
    }
}

/// A level and all the errors in it. Each invalid value has been replaced by a harmless one, so
/// that further checks can still run.
pub struct ParsedLevel {
    pub level: Level,
    pub errors: Vec<Problem>,
}

impl ParsedLevel {
    pub fn finish(self) -> Result<Level, Problem> {
        match self.errors.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(self.level),
        }
    }
}

impl LevelFile {
    /// Validates the fields. `place` is where the level starts in its text, and is used to locate
    /// errors.
    pub fn into_parsed(self, default_name: &str, place: Place) -> ParsedLevel {
        let (map, map_errors) = grid::parse(&self.map.items, self.map.count);
        let mut errors: Vec<Problem> =
            map_errors.into_iter().map(|it| map_problem(it, place)).collect();
        let mut in_range = |field: &str, value: i64, least: u32, most: u32| {
            let kept = value.clamp(least.into(), most.into());
            if kept != value {
                let wanted = format!("`{field}` takes a whole number from {least} to {most}");
                let problem = Problem::error(format!("{value} is past the limit: {wanted}"));
                errors.push(place.within(field).point(problem));
            }
            kept as u32
        };
        let (goal, goal_text) = self.goal.split();
        let (fastest, slowest) = limits::INTERVAL_MS.into_inner();
        let rules = Rules {
            length: in_range("length", self.length, 1, limits::LENGTH as u32),
            interval_ms: in_range("interval_ms", self.interval_ms, fastest, slowest),
            food: in_range("food", self.food, 0, u32::MAX),
            wrap: self.wrap,
            tail_chase: self.tail_chase,
            goal,
        };
        let has_good_words =
            !goal_text.trim().is_empty() && goal_text.chars().count() <= MAX_GOAL_TEXT;
        if goal == Goal::Custom && !has_good_words {
            let message = format!("a custom goal takes a text of 1 to {MAX_GOAL_TEXT} characters");
            errors.push(place.within("goal").point(Problem::error(message)));
        }
        errors.extend(too_many_mods(self.mods.count, place));
        let palette = palette(&self.palette, place).unwrap_or_else(|error| {
            errors.push(error);
            Palette::default()
        });
        let mut trial = None;
        if let Some(file) = self.trial {
            match file.checked(goal, self.turn_based, place.within("trial")) {
                Ok(checked) => trial = Some(checked),
                Err(error) => errors.push(error),
            }
        }
        let level = Level {
            name: if self.name.is_empty() { default_name.into() } else { self.name },
            author: self.author,
            description: self.description,
            map,
            rules,
            goal_text,
            turn_based: self.turn_based,
            mods: self.mods.items,
            settings: self.settings.0,
            palette,
            trial,
        };
        ParsedLevel { level, errors }
    }
}

fn palette(name: &str, place: Place) -> Result<Palette, Problem> {
    Palette::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let hint = did_you_mean(name, Palette::ALL.map(Palette::name));
        place.within("palette").point(Problem::error(format!("unknown palette `{name}`; {hint}")))
    })
}

/// Returns an error if `count` exceeds the limit on mods. It points at the `mods` field of the
/// struct at `place`.
pub fn too_many_mods(count: usize, place: Place) -> Option<Problem> {
    (count > limits::MODS).then(|| {
        let message = format!("{count} mods are past the limit of {} mods", limits::MODS);
        place.within("mods").point(Problem::error(message))
    })
}

fn map_problem(error: grid::MapError, place: Place) -> Problem {
    let Some(map) = place.field("map") else {
        let problem = Problem::error("the field `map` is missing").note(MAP_EXAMPLE);
        return place.past_blanks().point(problem);
    };
    let mut problem = Problem::error(error.message);
    problem.notes.extend(error.note.map(String::from));
    error.cell.map_or(map, |cell| place_of_cell(place, cell)).point(problem)
}

/// Adds a note to a syntax error with an example of the field that it is in. ron itself only says
/// which token it expected.
pub fn with_example(mut problem: Problem, text: &str) -> Problem {
    let example = || {
        let line = place_of_problem(text, &problem)?.before().rsplit('\n').next()?;
        let (before, value) = line.rsplit_once(':')?;
        match before.rsplit(|c: char| !c.is_alphabetic()).next()? {
            _ if value.trim_end().ends_with(',') => None,
            "map" => Some(MAP_EXAMPLE),
            "goal" => Some(GOAL_EXAMPLE),
            "trial" => {
                Some("write it as in `trial: (seed: 7, gold: 41.5, silver: 50, bronze: 70)`")
            }
            "mods" => Some(r#"write it as in `mods: ["speed_up"]`"#),
            "settings" => Some(r#"write it as in `settings: { "speed_up.step": 10 }`"#),
            _ => None,
        }
    };
    let example = example().map(String::from);
    problem.notes.extend(example);
    problem
}
