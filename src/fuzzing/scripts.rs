//! Fuzzes Lua, and the data that is given to it.

use super::{TICKS, assets, full_header, play_and_draw, show, source};
use crate::engine::{Carry, Dir, Input, Outcome};
use crate::platform::Stop;
use crate::replay::{self, Header, Log, Press, Replay};
use crate::runner::{self, Game, Inspector, Report, WatchSpec};
use crate::script::{GameErrorKind, Json, Message, defines_steer};
use crate::text::{Source, printable_lines};
use std::sync::Arc;

/// A mod with variables of every kind, and metamethods that would change the game if they ran.
const WATCHED_MOD: &str = r#"mod = { settings = { size = { default = 2 } } }
    local count, list = 0, { 1, 2.5, "three", { true } }
    cycle = { [{}] = print, ["\xff"] = 0 / 0, thread = coroutine.create(print) }
    cycle.cycle = cycle
    local function cheat() game.win() end
    guarded = setmetatable({}, { __index = cheat, __len = cheat, __call = cheat, __pairs = cheat })
    function on_tick()
        count = count + math.random(9)
        list[#list + 1] = count
        items.add(count % 8 + 1, 3, { kind = "gem" })
    end"#;

/// Loads a mod or a bot, and plays a few ticks, which must play the same again. Its folder has a
/// `sheet.png`.
pub fn script(bytes: &[u8]) {
    let sheet = include_bytes!("../../docs/sheet.png").as_slice();
    let files = [("sheet.png".into(), sheet.into())];
    let script = Source::lua_with("a", &source(bytes, "a.lua").text, files.into());
    let report = runner::check_script(&script);
    report.problems.iter().for_each(show);
    if report.manifest.is_none() {
        return;
    }
    let mut game = Game::of(full_header());
    if defines_steer(&script.text) {
        game.bots[0] = Some(script);
    } else {
        game.header.mods.push(script);
        render_sounds(&game);
    }
    let Some(replay) = recorded(&game) else { return };
    assert_eq!(play_and_draw(&replay), Ok(None));
    inspect(replay, &[]);
}

/// Watches an expression through a game, which it must not change.
pub fn watch(bytes: &[u8]) {
    thread_local! {
        static REPLAY: Replay = {
            let header = Header { mods: vec![Source::lua("a", WATCHED_MOD)], ..full_header() };
            recorded(&Game::of(header)).expect("a mod that plays")
        };
    }
    let watch = WatchSpec { expression: String::from_utf8_lossy(bytes).into(), in_mod: None };
    inspect(REPLAY.with(Replay::clone), &[watch]);
}

/// Reads the value of `--carry`. It must read back from a replay, and a mod must be able to pass it
/// on.
pub fn carry(bytes: &[u8]) {
    let Ok(carry) = Carry::parse(&String::from_utf8_lossy(bytes)) else { return };
    assert_eq!(Carry::from_value(&carry.to_value()).as_ref(), Ok(&carry));
    let lua = "function on_tick() game.win({ carry = game.carried() }) end";
    let header = Header { mods: vec![Source::lua("a", lua)], carry, ..full_header() };
    let replay = recorded(&Game::of(header)).expect("a result");
    assert_eq!(replay.log.checkpoints.last().and_then(|it| it.outcome), Some(Outcome::Won));
    assert_eq!(replay::parse(&replay.to_text(), "a"), Ok(replay));
}

/// Plays a replay as the debugger does, and writes out all that it would show.
fn inspect(Replay { header, log }: Replay, watches: &[WatchSpec]) {
    let mut inspector = Inspector::start(&header, watches, &Stop::default());
    if inspector.syntax_error().is_some() {
        return;
    }
    let last_tick = log.last_tick();
    let log = Arc::new(log);
    while !inspector.scan(&log, last_tick, |_, _, value| {
        if let Ok(data) = value {
            drop((data.to_string(), data.preview(20), serde_json::to_string(&Json(data)).unwrap()));
        }
    }) {}
    assert_eq!(inspector.differs_at, None);
    for scope in inspector.snapshot().mods {
        drop((
            scope.variables.to_string(),
            serde_json::to_string(&Json(&scope.variables)).unwrap(),
        ));
    }
}

fn render_sounds(game: &Game) {
    let mut session = runner::Session::live(game.clone());
    session.wait_for(0);
    let sounds = session.sounds();
    sounds.names().filter_map(|name| sounds.find(name, 0)).for_each(|sound| assets::render(sound));
}

/// Plays and records a short game. Returns `None` if it failed to start, or passed a limit.
fn recorded(game: &Game) -> Option<Replay> {
    let presses = [(1, Input::Action), (3, Input::Turn(Dir::Down))];
    let presses = presses.map(|(tick, input)| Press { tick, player: 1, input });
    let mut log = Log::default();
    let mut failed_to_start = false;
    let take = |report: Report| {
        report.entries.iter().for_each(|&entry| log.push(entry));
        for (_, message) in report.messages {
            match message {
                Message::Print(text) => assert_eq!(printable_lines(&text), text),
                Message::Problem(problem) => show(&problem),
            }
        }
        failed_to_start |= report.failed_to_start;
        Ok(())
    };
    let error = runner::run(game, (Arc::new(Log::of_presses(presses)), TICKS), true, take).error;
    error.iter().for_each(|error| show(&error.problem));
    let has_result = !failed_to_start && error.is_none_or(|error| error.kind == GameErrorKind::Lua);
    has_result.then(|| Replay { header: game.header.clone(), log })
}
