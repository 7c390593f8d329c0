//! `moonsnake run --games N`.

use super::{has_begun, run};
use crate::cli::{output, parallel};
use crate::replay::{Log, Seat};
use crate::runner::{Game, Report, Summary};
use crate::script::Message;
use crate::text::{Problem, counted, printable};
use serde::Serialize;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::Arc;

#[derive(Serialize)]
struct Seeded<'a> {
    seed: u64,
    #[serde(flatten)]
    summary: &'a Summary,
}

/// One seat's totals over all games.
#[derive(Clone, Default)]
struct SeatTotals {
    wins: u32,
    score_sum: i128,
    best_score: Option<i64>,
    /// The total time of the games that it won.
    time_sum_ms: u128,
    best_time_ms: Option<u64>,
}

pub fn play(game: &Game, inputs: (Arc<Log>, u32), count: u32, json: bool) -> ExitCode {
    let first = game.header.seed;
    let play_one = |seed| {
        let mut game = game.clone();
        let mut messages = Vec::new();
        game.header.seed = seed;
        let take = |report: Report| {
            messages.extend(report.messages.into_iter().map(|(_, message)| message));
            Ok(())
        };
        (seed, run(&game, inputs.clone(), false, take), messages)
    };
    let mut totals = vec![SeatTotals::default(); game.header.seats.len()];
    let mut played = 0;
    let mut failed = 0;
    let mut time_ms = 0;
    let mut warned = BTreeSet::new();
    let seeds = (0..count).map(|offset| first.wrapping_add(offset.into()));
    parallel::in_order(seeds, play_one, |(seed, finished, messages)| {
        let report =
            |problem: Problem| output::report(&problem.note(format!("with --seed {seed}")));
        for message in messages {
            match message {
                Message::Print(text) => output::err(text),
                // Most warnings are the same in every game.
                Message::Problem(problem) if warned.insert(problem.to_string()) => report(problem),
                Message::Problem(_) => {}
            }
        }
        if let Some(error) = &finished.error {
            report(error.problem.clone());
            failed += 1;
        }
        let summary = &finished.summary;
        if !has_begun(&finished) {
            return ControlFlow::Break(());
        } else if json {
            output::json(&Seeded { seed, summary });
        }
        played += 1;
        time_ms += u128::from(summary.time_ms);
        (1..).zip(&mut totals).for_each(|(id, seat)| seat.add(id, summary));
        if output::is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if !json && played > 0 {
        output::out(table(&game.header.seats, &totals, played));
        let last = first.wrapping_add(u64::from(played) - 1);
        let games = counted(played.into(), "game");
        let length = mean_time(time_ms, played);
        output::out(format!(
            "{games}, seeds {first} to {last}; mean time {length}; {failed} failed"
        ));
    }
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl SeatTotals {
    fn add(&mut self, id: u32, summary: &Summary) {
        let score = summary.snakes.get(id as usize - 1).map(|snake| snake.score);
        self.score_sum += i128::from(score.unwrap_or(0));
        self.best_score = self.best_score.max(score);
        if summary.winners.contains(&id) {
            self.wins += 1;
            self.time_sum_ms += u128::from(summary.time_ms);
            self.best_time_ms = self.best_time_ms.into_iter().chain([summary.time_ms]).min();
        }
    }
}

fn table(seats: &[Seat], totals: &[SeatTotals], games: u32) -> String {
    let line = |[seat, wins, mean, best, time, fastest, name]: [&str; 7]| {
        format!("{seat:>4} {wins:>7} {mean:>11} {best:>11} {time:>14} {fastest:>12}  {name}")
    };
    let row = |(number, (seat, it)): (u8, (&Seat, &SeatTotals))| {
        let or_dash = |text: Option<String>| text.unwrap_or("-".into());
        line([
            &number.to_string(),
            &it.wins.to_string(),
            &format!("{:.1}", it.score_sum as f64 / f64::from(games)),
            &or_dash(it.best_score.map(|score| score.to_string())),
            &or_dash((it.wins > 0).then(|| mean_time(it.time_sum_ms, it.wins))),
            &or_dash(it.best_time_ms.map(|ms| mean_time(ms.into(), 1))),
            &printable(seat.bot().unwrap_or("(moves)")),
        ])
    };
    let heads =
        ["seat", "wins", "mean score", "best score", "mean win time", "fastest win", "player"];
    let rows = (1..).zip(seats.iter().zip(totals)).map(row);
    [line(heads)].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

fn mean_time(sum_ms: u128, count: u32) -> String {
    format!("{:.1} s", sum_ms as f64 / 1000.0 / f64::from(count))
}
