use super::scene;
use crate::replay::{self, Replay};
use crate::runner::{Status, verify};
use std::time::Duration;

/// Returns a replay of 150 ticks around a square, after which the player quits.
fn recorded() -> String {
    let moves = "..D..L..U..R".repeat(13);
    scene("..>...../......../......../......../........", "food: 0")
        .play(&moves[..150])
        .replay
        .to_text()
}

fn status(text: &str) -> Status {
    verify(replay::parse(text, "test.replay").unwrap(), None).status
}

#[test]
fn a_changed_input_seed_or_hash_differs_at_the_first_checkpoint_that_fails() {
    let text = recorded();
    assert_eq!(status(&text), Status::Ok);
    assert_eq!(status(&text.replace("\n3 down", "\n3 up")), Status::Differs(64));
    assert_eq!(status(&text.replace("\n126 left", "\n127 left")), Status::Differs(128));
    assert_eq!(status(&text.replace("food: 0", "food: 1")), Status::Differs(64));
    assert_eq!(status(&text.replace("end running", "end won")), Status::Differs(150));
}

#[test]
fn the_last_input_for_a_tick_stands() {
    assert_eq!(status(&recorded().replace("\n3 down", "\n3 up\n3 down")), Status::Ok);
    assert_eq!(status(&recorded().replace("\n3 down", "\n3 down\n3 up")), Status::Differs(64));
}

#[test]
fn a_replay_cut_at_any_byte_of_its_entries_plays() {
    let text = recorded();
    for end in text.find("\n3 down").unwrap()..text.len() - 1 {
        assert_eq!(status(&text[..end]), Status::Incomplete, "cut at {end}");
    }
}

#[test]
fn inputs_added_after_the_player_left_are_played() {
    let verification =
        verify(replay::parse(&(recorded() + "153 up\n"), "test.replay").unwrap(), None);
    assert_eq!((verification.status, verification.summary.ticks), (Status::Incomplete, 153));
}

#[test]
fn a_mods_error_is_verified_by_its_tick_alone() {
    let played = scene("..>.....", "")
        .with("function on_tick(e) if e.tick == 3 then error('one') end end")
        .run(9);
    let text = played.replay.to_text();
    assert_eq!(status(&text.replace("'one'", "'another'")), Status::Ok);
    assert_eq!(status(&text.replace("== 3", "== 4")), Status::Differs(3));
    assert_eq!(status(&text.replace("== 3", "!= 3")), Status::Error);
}

#[test]
fn a_timeout_gives_up_on_a_slow_replay() {
    let Replay { header, .. } = scene("..>./....", "food: 0, wrap: true")
        .with("function on_tick() for _ = 1, 1e7 do end end")
        .run(0)
        .replay;
    let endless = replay::parse(&(header.to_text() + "9000000 right\n"), "test.replay").unwrap();
    let verification = verify(endless, Some(Duration::from_millis(1)));
    assert_eq!(verification.status, Status::Error);
    assert!(verification.problem.unwrap().message.contains("timeout"));
}
