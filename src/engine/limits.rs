//! The limits on the size of a game. A later version may raise them, but never lower them, or
//! stored replays would stop working.

use std::ops::RangeInclusive;

pub const BOARD_SIDE: usize = 512;
pub const PLAYERS: usize = 4;
/// The number of named actions in a game. The general action key is not counted.
pub const ACTIONS: usize = 4;
pub const QUESTIONS: usize = 64;
pub const OPTIONS: usize = 9;
pub const MODS: usize = 64;
pub const LIVING_SNAKES: usize = 64;
pub const TICKS: u32 = 10_000_000;
pub const INTERVAL_MS: RangeInclusive<u32> = 10..=10_000;
/// The limit on a snake's length, and also on its pending growth.
pub const LENGTH: usize = 1 << 20;
pub const SCORE: i64 = 1 << 53;
/// The limits on all snakes and all segments in a game. Dead snakes keep their bodies, so without
/// these a mod could use up unlimited memory.
pub const SNAKES: usize = 1 << 20;
pub const SEGMENTS: usize = LIVING_SNAKES * LENGTH;
/// The limit, in bytes, on deaths that are queued for `on_death`. Each counts as 64 bytes plus the
/// length of its cause.
pub const WAITING_DEATHS: usize = 64 << 20;

/// The error for a game that has exceeded one of the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitError {
    LivingSnakes,
    Snakes,
    Segments,
    Ticks,
    Length,
    Growth,
    Score,
    WaitingDeaths,
    Questions,
}

impl LimitError {
    pub fn describe(self) -> &'static str {
        match self {
            Self::LivingSnakes => "past the limit of 64 living snakes",
            Self::Snakes => "past the limit of 1,048,576 snakes in a game, the dead included",
            Self::Segments => "past the limit of 67,108,864 segments, all snakes together",
            Self::Ticks => "past the limit of 10,000,000 ticks in a game",
            Self::Length => "past the length limit of 1,048,576 segments",
            Self::Growth => "past the limit of 1,048,576 on growth due",
            Self::Score => "past the score limit of ±2^53 (9,007,199,254,740,992)",
            Self::Questions => "past the limit of 64 questions that wait for an answer",
            Self::WaitingDeaths => {
                "past the limit of 64 MiB of deaths that wait for on_death; \
                 does a snake die many times in every tick?"
            }
        }
    }
}
