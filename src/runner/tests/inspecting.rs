//! Variables and watches, and that looking at them changes nothing.

use super::scene;
use crate::engine::RulesVersion;
use crate::platform::Stop;
use crate::replay::Replay;
use crate::runner::testing::TestGame;
use crate::runner::{DebugSession, Inspector, WatchSpec};
use crate::script::{Scope, Snapshot};
use std::sync::Arc;
use std::time::Duration;

const COUNTER: &str = "local count = 0 function on_tick(e) count = e.tick // 2 end";

fn open_row() -> TestGame {
    scene("..>.....", "food: 0, wrap: true")
}

fn specs(expressions: &[&str]) -> Vec<WatchSpec> {
    expressions.iter().map(|&text| WatchSpec { expression: text.into(), in_mod: None }).collect()
}

fn snapshot_at_end(Replay { header, log }: Replay) -> Snapshot {
    let mut inspector = Inspector::start(&header, &[], &Stop::default());
    let log = Arc::new(log);
    while !inspector.advance(&log, log.last_tick()) {}
    inspector.snapshot()
}

fn texts(scopes: &[Scope]) -> Vec<String> {
    scopes.iter().map(|scope| format!("{}: {}", scope.name, scope.variables)).collect()
}

/// Returns the variables of a game's last mod after three ticks, as Lua text.
fn variables(game: TestGame) -> String {
    snapshot_at_end(game.run(3).replay).mods.pop().unwrap().variables.to_string()
}

/// Returns the changes of a watch, each as `TICK: VALUE` or `TICK! ERROR`.
fn changes(game: TestGame, ticks: u32, expression: &str) -> Vec<String> {
    let Replay { header, log } = game.run(ticks).replay;
    let mut inspector = Inspector::start(&header, &specs(&[expression]), &Stop::default());
    let log = Arc::new(log);
    let mut changes = Vec::new();
    while !inspector.scan(&log, ticks, |tick, _, value| {
        changes.push(match value {
            Ok(value) => format!("{tick}: {value}"),
            Err(error) => format!("{tick}! {}", error.message),
        });
    }) {}
    changes
}

/// Returns the value of a watch at tick 0 of a game with this mod.
fn value(lua: &str, expression: &str) -> String {
    changes(open_row().with(lua), 0, expression).concat()[1..].into()
}

#[test]
fn variables_are_own_globals_and_the_file_locals_that_functions_use() {
    let lua = "mod = { description = 'x' }
        total = 1.5
        local used, unused, empty = { 1, 'two' }, 7, nil
        local function helper() return used, empty, math end
        function on_tick() local passing = helper() end";
    let expected = r#"{ empty = nil, total = 1.5, used = { 1, "two" } }"#;
    for rules in [RulesVersion::V1, RulesVersion::V2, RulesVersion::NEWEST] {
        assert_eq!(variables(open_row().rules(rules).with(lua)), expected);
    }
}

#[test]
fn a_local_of_a_function_is_not_a_file_local() {
    let lua = "local n = 'file' function get() return n end
        local function make() local n, own = 'inner', 1 return function() return n, own end end
        kept = make()";
    assert_eq!(variables(open_row().with(lua)), r#"{ n = "file" }"#);
}

#[test]
fn a_local_is_found_through_a_coroutine_or_a_metatable() {
    let lua = "local steps, hidden = 0, true
        local go = coroutine.wrap(function() while true do steps = steps + 1 coroutine.yield() end end)
        object = setmetatable({}, { __index = function() return hidden end })
        function on_tick() go() end";
    assert_eq!(variables(open_row().with(lua)), "{ hidden = true, object = {}, steps = 3 }");
}

#[test]
fn variables_of_one_name_are_told_apart() {
    let game = open_row()
        .with("n = 1 local n = 2 require('part') function on_tick() return n end")
        .file("part.lua", "local n, m = 3, 4 return function() return n, m end");
    let expected = r#"{ m = 4, n = 2, ["n (global)"] = 1, ["n (part.lua)"] = 3 }"#;
    assert_eq!(variables(game.clone()), expected);
    assert_eq!(changes(game, 1, "n * 10 + m"), ["0: 24"]);
}

#[test]
fn a_global_with_the_name_of_a_library_is_the_mods_own() {
    assert_eq!(variables(open_row().with("items = { 5 }")), "{ items = { 5 } }");
    assert_eq!(value("items = { 5 }", "items[1] + snake.length()"), ": 8");
}

#[test]
fn looking_runs_no_metamethod() {
    let lua = "local trap = function() error('ran') end
        t = setmetatable({ 1, 2 }, { __index = trap, __len = trap, __pairs = trap, __tostring = trap })
        setmetatable(_G, { __index = trap })";
    assert_eq!(variables(open_row().with(lua)), "{ t = { 1, 2 } }");
    assert_eq!(
        value(lua, "{ #t, t.x == nil, missing == nil, (next(t)) }"),
        ": { 2, true, true, 1 }"
    );
}

#[test]
fn a_cycle_is_cut_but_a_table_may_appear_twice() {
    let lua = "local leaf = { 1 } t = { a = leaf, b = leaf } t.own = t";
    assert_eq!(value(lua, "t"), ": { a = { 1 }, b = { 1 }, own = <cycle> }");
}

#[test]
fn depth_is_cut_at_16_tables() {
    let shown = value("t = {} for _ = 1, 5000 do t = { t } end", "t");
    assert_eq!(shown, format!(": {}<too deep>{}", "{ ".repeat(16), " }".repeat(16)));
}

#[test]
fn a_huge_table_is_cut_but_a_watch_can_read_all_of_it() {
    let lua = "big = {} for i = 1, 200000 do big[i] = i end";
    assert!(value(lua, "big").ends_with(", 999, 1000, <199000 more> }"));
    assert_eq!(value(lua, "#big + big[199999]"), ": 399999");
}

#[test]
fn a_long_text_is_cut_between_characters() {
    let shown = value("text = 'a' .. ('é'):rep(5000)", "text");
    assert!(shown.ends_with("éé<5906 more bytes>\""), "{shown}");
}

#[test]
fn tables_that_double_at_each_level_do_not_hide_what_follows() {
    let lua = "t = {} for _ = 1, 14 do t = { t, t, t, t } end t = { a = t, z = 'last' }";
    let shown = value(lua, "t");
    assert!(shown.contains("<too large>") && shown.ends_with(r#"z = "last" }"#));
}

#[test]
fn a_watch_reports_tick_0_and_each_change() {
    for expression in ["count", "count + 0"] {
        assert_eq!(changes(open_row().with(COUNTER), 5, expression), ["0: 0", "2: 1", "4: 2"]);
    }
}

#[test]
fn a_watch_sees_a_table_change_in_place() {
    let lua = "local seen = {} function on_tick(e) if e.tick == 2 then seen[1] = 'x' end end";
    assert_eq!(changes(open_row().with(lua), 3, "seen"), ["0: {}", r#"2: { "x" }"#]);
}

#[test]
fn a_watch_follows_a_local_whose_function_moves() {
    let lua = "local n = 0
        holders = { function() n = n + 1 end }
        function on_tick() table.insert(holders, 1, {}) holders[#holders]() end";
    assert_eq!(changes(open_row().with(lua), 2, "n"), ["0: 0", "1: 1", "2: 2"]);
}

#[test]
fn a_watch_goes_on_after_an_error() {
    let lua = "function on_tick(e) if e.tick == 3 then boss = { hp = 5 } end end";
    let found = changes(open_row().with(lua), 4, "boss.hp");
    assert!(found[0].starts_with("0! attempt to index a nil value"), "{found:?}");
    assert_eq!(found[1..], ["3: 5"]);
}

#[test]
fn a_watch_has_the_library_and_the_reading_functions() {
    let lua = "mod = { settings = { size = { default = 4 } } }
        local key = {} shared.gold = 9
        t = { 'a', 'b', [key] = 'by table', [1.5] = 0 } keys = { key }
        function f() end";
    for (expression, expected) in [
        ("table.concat(t, '+')", r#""a+b""#),
        ("t[keys[1]], t[1.5], rawlen(t), t == _G.t", r#"{ "by table", 0, 2, true }"#),
        ("(function() local n = 0 for _ in pairs(t) do n = n + 1 end return n end)()", "4"),
        ("type(t), type(f), f", r#"{ "table", "function", <function> }"#),
        ("game.setting('size') + shared.gold", "13"),
        ("snake.head()", "{ 2, 0 }"),
        ("1, 2, 3", "{ 1, 2, 3 }"),
        ("1, nil, 3", "1"),
        ("table.unpack({})", "nil"),
        ("0/0, 1/0, '\\255\\n'", r#"{ nan, inf, "\\xff\n" }"#),
    ] {
        assert_eq!(value(lua, expression), format!(": {expected}"), "{expression}");
    }
}

#[test]
fn without_a_mod_a_watch_has_the_api() {
    assert_eq!(changes(open_row(), 2, "game.tick() > 1"), ["0: false", "2: true"]);
}

#[test]
fn a_watch_that_would_change_something_fails() {
    let lua = "count = 0 list = { 2, 1 } function bump() count = count + 1 end";
    for (expression, error) in [
        ("bump()", "can call only"),
        ("(function() count = 5 end)()", "cannot assign"),
        ("table.sort(list)", "cannot change"),
        ("rawset(list, 1, 0)", "can call only"),
        ("math.random()", "can only read"),
        ("board.random_free()", "can only read"),
        ("snake.grow(1)", "can only read"),
    ] {
        let shown = value(lua, expression);
        assert!(shown.starts_with('!') && shown.contains(error), "{expression}: {shown}");
    }
}

#[test]
fn a_table_that_a_watch_hides_away_stops_working() {
    let lua = "t = { 1 } function on_tick() t = { 2 } end";
    let hiding = "(function() math.kept = math.kept or t return math.kept[1] end)()";
    let expected = ["0: 1", "1! a watch cannot keep a table from an earlier tick"];
    assert_eq!(changes(open_row().with(lua), 2, hiding), expected);
}

#[test]
fn a_watch_recovers_from_a_loop() {
    let looping = "(function() while count == 1 do pcall(error) end return count end)()";
    let limit = "2! past the limit of 1 million Lua instructions for a watch";
    assert_eq!(changes(open_row().with(COUNTER), 5, looping), ["0: 0", limit, "4: 2"]);
}

#[test]
fn a_watch_that_always_passes_a_limit_is_given_up() {
    let found = changes(open_row(), 150, "('x'):rep(1 << 30)");
    assert_eq!(found.len(), 2);
    assert!(
        found[1].starts_with("99! ") && found[1].ends_with("given up after 100 ticks in a row")
    );
}

/// A key that is a table is shown with its serial number, which any allocation would move.
#[test]
fn looking_leaves_the_mods_exactly_as_they_would_have_been() {
    let lua = "local keyed, holes, label = {}, {}, nil
        function on_tick(e)
          keyed[{}] = math.random(1000) .. 'x'
          holes[e.tick * 3 % 17 + 1] = e.tick % 3 > 0 or nil
          label = tostring({}) .. #holes .. tostring(next(keyed))
        end";
    let replay = open_row().with(lua).run(40).replay;
    let watches = specs(&[
        "keyed",
        "#holes, holes[16], holes.never_seen, tostring(keyed), next(keyed)",
        "math.random()",
        "board.path(0, 0, 5, 0)",
        "('x'):rep(game.tick() << 15):len()",
    ]);
    let mut inspector = Inspector::start(&replay.header, &watches, &Stop::default());
    let log = Arc::new(replay.log.clone());
    for tick in 0..=40 {
        while !inspector.scan(&log, tick, |_, _, _| {}) {}
        inspector.snapshot();
    }
    assert_eq!(inspector.differs_at, None);
    assert_eq!(inspector.snapshot(), snapshot_at_end(replay));
}

#[test]
fn after_an_error_the_variables_are_those_of_the_moment_it_was_raised() {
    let lua = "local state = 'before'
        local function check(limit) for i = 1, 5 do assert(i < limit) end end
        function on_tick(e)
          local _ <close> = setmetatable({}, { __close = function() state = 'unwound' end })
          state = 'raising'
          check(3)
        end";
    let snapshot = snapshot_at_end(open_row().with(lua).run(3).replay);
    assert_eq!(texts(&snapshot.mods), [r#"a: { state = "raising" }"#]);
    let calls = [
        "check at a.lua:2: { i = 3, limit = 3 }",
        "on_tick at a.lua:6: { _ = {}, e = { tick = 1 } }",
    ];
    assert_eq!(texts(&snapshot.calls), calls);
}

#[test]
fn after_an_error_only_the_innermost_ten_calls_are_shown() {
    let lua = "local function dig(depth) assert(depth < 11) dig(depth + 1) end
        function on_tick() dig(1) end";
    let calls = texts(&snapshot_at_end(open_row().with(lua).run(1).replay).calls);
    let expected = (2..=11).rev().map(|depth| format!("dig at a.lua:1: {{ depth = {depth} }}"));
    assert_eq!(calls, Vec::from_iter(expected));
}

fn settle(session: &mut DebugSession, tick: u32) {
    session.seek(tick);
    while session.is_busy() {
        session.poll(Duration::from_millis(5));
    }
}

fn counting_session(ticks: u32) -> (Replay, DebugSession) {
    let replay = open_row().with(COUNTER).run(ticks).replay;
    let session = DebugSession::new(&replay.header, &replay.log.presses, ticks, &specs(&["count"]));
    (replay, session)
}

#[test]
fn a_session_follows_seeks_in_both_directions() {
    let (_, mut session) = counting_session(600);
    for tick in [0, 500, 501, 20, 19, 600, 1] {
        settle(&mut session, tick);
        let count = format!("a: {{ count = {} }}", tick / 2);
        assert_eq!(texts(&session.now().unwrap().snapshot.mods), [count]);
        assert_eq!(session.before().map(|before| before.tick), tick.checked_sub(1));
    }
    assert_eq!(session.changes(0), Vec::from_iter((2..=600).step_by(2)));
}

#[test]
fn a_session_plays_again_when_the_game_is_replaced() {
    let (mut replay, mut session) = counting_session(10);
    settle(&mut session, 10);
    replay.header.mods[0].text = COUNTER.replace("// 2", "// 5").into();
    session.follow(&replay.header, &replay.log.presses, 10);
    settle(&mut session, 10);
    assert_eq!(session.changes(0), [5, 10]);
}
