use super::scene;
use crate::engine::Outcome;
use crate::replay::{self, Replay};
use crate::runner::{Game, Session, Status, check_script, frames};
use crate::text::Source;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

fn follow(session: &mut Session, text: &str) {
    let Replay { header, log } = replay::parse(text, "test.replay").unwrap();
    session.follow(header, Arc::new(log));
    while session.is_busy() {
        session.poll(Duration::from_millis(10));
    }
}

#[test]
fn a_followed_file_is_run_again_only_if_its_past_changed() {
    let Replay { header, log } =
        scene("..>.../....../......", "food: 0").with("print('loaded')").run(0).replay;
    let start = header.to_text();
    let mut session = Session::watch(header, Arc::new(replay::Log::of_presses(log.presses.iter())));
    session.seek(2);
    follow(&mut session, &format!("{start}1 down\n"));
    follow(&mut session, &format!("{start}1 down\n3 right\n"));
    let head =
        |session: &Session| session.frame().map(|frame| (frame.tick, frame.snakes[0].body[0].y));
    assert_eq!((head(&session), session.take_messages().len()), (Some((2, 2)), 1));
    follow(&mut session, &format!("{start}2 down\n3 right\n"));
    assert_eq!((head(&session), session.take_messages().len()), (Some((2, 1)), 1));
    assert_eq!(session.status(), Some(Status::Incomplete));
}

#[test]
fn catching_up_reaches_the_frame_that_playing_would() {
    let lua = "function on_draw()
        draw.circle(game.tick(), 0, 1, 'red', { id = 1 }) draw.camera(game.tick(), 0) draw.hud('t', game.tick())
    end";
    // The game is lost in tick 7.
    let played = scene("..>......", "food: 0").with(lua).run(9);
    let seen = played.frames();
    let drawing_when_idle = |session: &mut Session| {
        while session.is_busy() {
            session.poll(Duration::from_millis(10));
        }
        session.frame().unwrap().drawing.clone()
    };
    for until in [0, 1, 2, 3, 6, 7] {
        let mut session = Session::live(Game::of(played.replay.header.clone()));
        session.catch_up(Arc::default(), until);
        assert_eq!(drawing_when_idle(&mut session), seen[until as usize].drawing, "{until}");
        session.step(Default::default());
        assert_eq!(drawing_when_idle(&mut session), seen[7.min(until as usize + 1)].drawing);
    }
    let mut session = Session::live(Game::of(played.replay.header.clone()));
    session.catch_up(Arc::default(), 100);
    assert_eq!(drawing_when_idle(&mut session).hud, seen[7].drawing.hud);
}

#[test]
fn frames_visits_every_tick_once() {
    let played = scene("..>....", "food: 0").with("").run(9);
    let seen = played.frames();
    assert!(seen.iter().map(|it| it.tick).eq(0..=5) && seen[5].ending.outcome == Outcome::Lost);
}

#[test]
fn frames_fails_on_a_replay_that_cannot_be_played() {
    let mut replay = scene("..>....", "food: 0").with("").run(9).replay;
    replay.header.mods[0].text = "not Lua".into();
    assert!(frames(&replay, &Default::default(), |_| ControlFlow::Continue(())).is_err());
}

#[test]
fn checking_a_script_reads_its_manifest() {
    let look = |lua| check_script(&Source::lua("a", lua));
    let found = look(
        "mod = { description = 'Hi', settings = { b = 1, a = true } } function on_start() error() end",
    );
    let manifest = found.manifest.unwrap();
    assert_eq!(
        (manifest.description.as_str(), manifest.settings[0].key.as_str(), found.problems),
        ("Hi", "a", vec![])
    );
}

#[test]
fn checking_a_script_warns_if_it_does_nothing() {
    let look = |lua| check_script(&Source::lua("a", lua));
    assert_eq!(look("function steer() end").problems, []);
    assert!(!look("x = 1").problems[0].is_error() && look("x = ").problems[0].is_error());
}

#[test]
fn a_viewer_holds_no_more_than_its_budget_with_what_is_on_its_way() {
    // This mod draws a little over a megabyte in each tick.
    let heavy = "local s = ('x'):rep(1000)
        function on_draw() for _ = 1, 1000 do draw.text(1, 0, s) end draw.hud('t', game.tick()) end";
    let Replay { header, log } = scene("..>.", "food: 0, wrap: true").with(heavy).run(200).replay;
    let mut session = Session::watch(header, Arc::new(log)).with_budget(64 << 20);
    session.wait_for(30);
    session.seek(0);
    (0..200).for_each(|_| session.poll(Duration::from_millis(1)));
    assert!(session.is_busy() && session.last_tick() < 58, "{}", session.last_tick());
    session.wait_for(200);
    assert_eq!(session.frame().unwrap().tick, 200);
}
