//! Finds problems in a level that is valid, but would not play as its author meant.

use super::Level;
use super::notation::Place;
use super::places::place_of_cell;
use super::regions::Regions;
use crate::engine::{Cell, Dir, Goal, RulesVersion, Tile, limits};
use crate::text::{Problem, Source, counted};

const MAX_ROOMS_SHOWN: usize = 3;

/// Returns the errors and warnings for `level`. `source` is its text, which the problems point
/// into.
pub fn lint(level: &Level, source: &Source) -> Vec<Problem> {
    if level.map.starts.is_empty() {
        return Vec::new();
    }
    let regions = Regions::of(&level.map, level.rules);
    let mut lint = Lint { level, regions: &regions, source, problems: Vec::new() };
    lint.starts();
    lint.rooms();
    lint.food();
    lint.goal();
    lint.problems
}

/// Returns a flag for each cell, row by row, that is true for floor which no player can reach.
pub fn unreachable_floor(level: &Level) -> Vec<bool> {
    if level.map.starts.is_empty() {
        return Vec::new();
    }
    let regions = Regions::of(&level.map, level.rules);
    let cells = regions.world.board().cells().zip(&level.map.tiles);
    cells.map(|(cell, &tile)| tile == Tile::Floor && !regions.is_reachable(cell)).collect()
}

struct Lint<'a> {
    level: &'a Level,
    regions: &'a Regions,
    source: &'a Source,
    problems: Vec<Problem>,
}

impl Lint<'_> {
    fn starts(&mut self) {
        let starts = &self.level.map.starts;
        for (player, start) in (1..=limits::PLAYERS).zip(starts) {
            let step = |dir| self.regions.step(start.cell, dir);
            if Dir::ALL.into_iter().all(|dir| step(dir).is_none()) {
                let message = format!("player {player}'s start is walled in, with no move to make");
                // Levels from before there were four players may have such spare starts.
                let problem = if player > RulesVersion::V1.max_players() {
                    Problem::warning(message)
                } else {
                    self.error_without_mods(message)
                };
                self.at_cell(start.cell, problem);
            } else if step(start.dir).is_none() {
                let ahead = self.regions.world.board().step(start.cell, start.dir);
                let obstacle = if ahead.is_some() { "a wall" } else { "the edge" };
                let problem = Problem::warning(format!("player {player}'s start faces {obstacle}"));
                self.at_cell(start.cell, problem.note("the snake must turn on its first move"));
            }
        }
        if let Some(spare) = starts.get(limits::PLAYERS) {
            let count = starts.len();
            let most = limits::PLAYERS;
            let message = format!("the map has {count} starts, and only the first {most} are used");
            self.at_cell(
                spare.cell,
                Problem::warning(message).note("v and V are starts, not marks"),
            );
        }
    }

    fn rooms(&mut self) {
        let sealed = self.regions.sealed();
        for (shown, room) in (1..=MAX_ROOMS_SHOWN).zip(sealed) {
            let size = counted(room.cells, "cell");
            let mut problem = Problem::warning(format!(
                "this sealed room of {size} is unreachable from any start"
            ));
            if shown == MAX_ROOMS_SHOWN && sealed.len() > shown {
                problem = problem.note(format!("the map has {} such rooms", sealed.len()));
            }
            self.at_cell(room.cell, problem);
        }
    }

    fn food(&mut self) {
        let kept = u64::from(self.level.rules.food);
        let stranded = self.stranded_food();
        if let Some(&first) = stranded.first() {
            let mut message = "this food is unreachable".to_owned();
            if stranded.len() > 1 {
                message += &format!(
                    ", as is the food on {}",
                    counted(stranded.len() as u64 - 1, "other cell")
                );
            }
            let problem = if kept > 0 && !self.food_is_renewed() {
                self.error_without_mods(message + ", so no new food will ever appear")
                    .note("every * counts towards `food`, until it is eaten")
            } else {
                Problem::warning(message)
            };
            self.at_cell(first, problem);
        }
        let room = self.regions.reachable_cells();
        if kept > room {
            let message = format!("`food` is {kept}, and there is room for at most {room}");
            self.at_field("food", Problem::warning(message));
        }
        if u64::from(self.level.rules.length) > room && room > 1 {
            let message =
                format!("`length` is more than the {room} cells that the snake can reach");
            self.at_field("length", Problem::warning(message));
        }
    }

    fn goal(&mut self) {
        let Level { rules, map, .. } = self.level;
        let room = self.regions.reachable_cells();
        let snakes = self.regions.world.snakes().iter().map(|snake| snake.cells().len() as u64);
        let shortest = snakes.min().unwrap_or(1);
        let supply =
            (!self.food_is_renewed()).then(|| (map.food.len() - self.stranded_food().len()) as u64);

        // Each bite makes the snake longer, so the reachable floor also limits the number of bites.
        let by_room =
            |most: u64| (most, format!("the snake can reach only {}", counted(room, "cell")));
        let by_supply = |more: u64| {
            let reason = |bites| format!("there is food for only {}", counted(bites, "bite"));
            supply.map(|bites| (bites + more, reason(bites)))
        };
        let bites = || [Some(by_room(room.saturating_sub(shortest))), by_supply(0)];
        // Each bound is the highest value that a player can reach, with the reason for that limit.
        let (wanted, at_start, bounds) = match rules.goal {
            Goal::Custom if self.level.mods.is_empty() => {
                let problem =
                    Problem::warning("only a mod can win a custom goal, and none is listed");
                return self.at_field("goal", problem.note("add one that calls `game.win()`"));
            }
            Goal::Endless | Goal::Custom => return,
            Goal::Eat(count) => (count, 0, bites()),
            Goal::Score(score) => (score.try_into().unwrap_or(0), 0, bites()),
            Goal::Length(length) => {
                (length, shortest, [Some(by_room(room)), by_supply(rules.length.into())])
            }
            Goal::Survive(ticks) => {
                let reason = "a game stops at the limit of 10,000,000 ticks".into();
                (ticks, 0, [Some((limits::TICKS.into(), reason)), None])
            }
        };
        let goal = format!("the goal {:?}", rules.goal);
        if let Some((_, reason)) =
            bounds.into_iter().flatten().filter(|(most, _)| wanted > *most).min()
        {
            self.at_field(
                "goal",
                self.error_without_mods(format!("{goal} cannot be met: {reason}")),
            );
        } else if wanted <= at_start {
            self.at_field("goal", Problem::warning(format!("{goal} is met before the first move")));
        }
    }

    fn stranded_food(&self) -> Vec<Cell> {
        let food = self.level.map.food.iter().copied();
        food.filter(|&cell| !self.regions.is_reachable(cell)).collect()
    }

    fn food_is_renewed(&self) -> bool {
        self.level.rules.food as usize > self.stranded_food().len()
    }

    fn error_without_mods(&self, message: String) -> Problem {
        if self.level.mods.is_empty() {
            return Problem::error(message);
        }
        Problem::warning(message).note("all is well if the level's mods change that")
    }

    fn at_cell(&mut self, cell: Cell, problem: Problem) {
        let place = place_of_cell(Place::start(&self.source.text), cell);
        self.problems.push(place.point(problem).in_file(&self.source.file));
    }

    fn at_field(&mut self, field: &str, problem: Problem) {
        let place = Place::start(&self.source.text).within(field);
        self.problems.push(place.point(problem).in_file(&self.source.file));
    }
}
