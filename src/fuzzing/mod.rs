//! The bodies of the fuzz targets in `.fuzz/`. Each panics if a parser breaks one of its
//! guarantees.

mod assets;
mod games;
mod levels;
mod scripts;
mod user_folder;

pub use assets::asset;
pub use games::{moves, pack, replay};
pub use levels::{import, level};
pub use scripts::{carry, script, watch};
pub use user_folder::{backup, home};

use crate::level::{self, Level};
use crate::render::{Canvas, Hud, Image, Scene, Theme, View};
use crate::replay::{Header, Replay};
use crate::runner;
use crate::text::{self, Problem, Source, printable_lines};
use std::ops::ControlFlow;

/// How many ticks of a game are played.
const TICKS: u32 = 6;

/// A level with no field at its default, and a cell of each kind.
const FULL_LEVEL: &str = r#"(
    name: "\"é\"", author: "\\", description: "a\nb", length: 2, interval_ms: 90, food: 2,
    map: [".########", "..>.*.1.k", "....#....", ".1....<.."],
    wrap: true, tail_chase: false, turn_based: true, goal: Eat(9), palette: "moss",
    trial: (seed: 1, gold: 2, silver: 3, bronze: 4),
    mods: ["b", "a"], settings: { "a.x": 1.5, "a.y": "//", "b.z": true },
)"#;

/// Plays the first ticks and draws the last of them. Returns the tick that differs from the
/// recording, if any.
fn play_and_draw(replay: &Replay) -> Result<Option<u32>, Problem> {
    runner::frames(replay, &Default::default(), |frame| {
        if frame.tick < replay.log.last_tick().min(TICKS) {
            return ControlFlow::Continue(());
        }
        let view = View { glide: 0.5, hud: Some(Hud::titled("a")), ..View::new(&Theme::DARK) };
        let mut canvas = Canvas::new(160, 120);
        let area = canvas.bounds();
        Scene::default().draw(&mut canvas, area, frame, &view);
        Image::of(&canvas);
        ControlFlow::Break(())
    })
}

fn full_header() -> Header {
    let level = level::parse(&Source::new("a", "a.ron", FULL_LEVEL)).unwrap();
    Header::plain("a", Level { mods: Vec::new(), settings: Default::default(), ..level })
}

fn source(bytes: &[u8], file: &str) -> Source {
    let (text, warning) = text::decode(bytes, file);
    warning.iter().for_each(show);
    Source::new("a", file, &text)
}

fn ok_or_show<T>(result: Result<T, Problem>) -> Option<T> {
    result.inspect_err(show).ok()
}

fn show(problem: &Problem) {
    let report = problem.report(false);
    assert_eq!(printable_lines(&report), report);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_finds_its_guarantees_kept_on_a_sample() {
        type Target = fn(&[u8]);
        let samples: [(Target, &str); 11] = [
            (asset, "played_home_3/levels/vault/purse/art/sheet.png"),
            (asset, "played_home_3/levels/vault/purse/clink.wav"),
            (backup, "formats/backup_1.zip"),
            (carry, "home/scores.json"),
            (home, "played_home_3/scores.json"),
            (home, "played_home_2/progress.json"),
            (import, "formats/warps.gnl"),
            (level, "formats/every_field.ron"),
            (pack, "formats/every_field_2.pack"),
            (replay, "formats/every_field_3.replay"),
            (script, "games/quake.lua"),
        ];
        for (target, name) in samples {
            let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
            target(&std::fs::read(path).unwrap());
        }
        backup(
            b"scripts/sparkle.lua\n-- theirs\0levels/a.ron\n(map: [\">\"], mods: [\"sparkle\"])",
        );
        moves(b"U.[L A]");
        watch(b"cycle, #guarded, list");
    }
}
