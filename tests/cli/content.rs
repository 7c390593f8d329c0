//! The bundled levels and replays as a whole, and the arenas.

use crate::campaign::{in_project, names_in};
use crate::support::Sandbox;
use serde_json::{Value, json};

#[test]
fn every_level_passes_check_without_a_warning() {
    let run = Sandbox::new().run_args(["check".into(), in_project("levels")]).ok();
    assert_eq!(run.stderr, "");
    for folder in ["levels", "levels/arenas", "levels/campaign", "levels/classics"] {
        for name in names_in(folder, ".ron") {
            assert!(run.stdout.contains(&format!("{name}.ron: ok\n")), "{name}: {}", run.stdout);
        }
    }
}

#[test]
fn every_replay_verifies_and_is_called_a_bots() {
    let sandbox = Sandbox::new();
    for name in names_in("replays", ".replay") {
        assert_eq!(sandbox.run(&format!("verify {name} --json")).ok().json()["status"], "ok");
        assert!(name.starts_with("bot_"), "{name}");
    }
}

#[test]
fn every_arena_looks_the_same_to_both_players() {
    let sandbox = Sandbox::new();
    for arena in names_in("levels/arenas", ".ron") {
        let printed = sandbox.run(&format!("run {arena} --players 2 --ticks 0")).ok().stdout;
        let (board, _result) = printed.trim_end().rsplit_once('\n').unwrap();
        let turn = |cell| match cell {
            '<' => '>',
            '>' => '<',
            '^' => 'v',
            'v' => '^',
            other => other,
        };
        assert_eq!(board.matches(['<', '>', '^', 'v']).count(), 2, "{board}");
        assert_eq!(String::from_iter(board.chars().rev().map(turn)), board, "{arena}");
    }
}

fn duel(options: &str) -> Value {
    let end = Sandbox::new().run(&format!("run duel {options} --ticks 50 --json")).ok().json();
    json!([end["outcome"], end["winners"], end["ticks"]])
}

#[test]
fn the_last_snake_alive_wins_an_arena() {
    assert_eq!(duel("--players 2 --moves U --moves ."), json!(["won", [2], 6]));
    assert_eq!(duel("--players 2 --moves . --moves D"), json!(["won", [1], 6]));
    assert_eq!(duel("--players 2 --moves U --moves D"), json!(["lost", [], 6]));
    assert_eq!(duel("--players 2 --moves U --moves D --mod lives")[2], 50);
}

#[test]
fn an_arena_is_an_endless_board_for_one_player() {
    assert_eq!(duel("--moves U"), json!(["lost", [], 6]));
}
