use super::{at_start, scene};
use crate::engine::RulesVersion;
use crate::script::GameErrorKind::Limit;

#[test]
fn nothing_outside_the_game_is_in_reach() {
    let names = "io os debug package loadfile dofile collectgarbage warn string.dump lua_next find_module compile check_meter";
    let played = at_start(&format!("print({})", names.replace(' ', " or ")));
    assert_eq!(played.printed(), "nil");
}

#[test]
fn no_endless_loop_survives() {
    const SPIN: &str = "function() while true do end end";
    for lua in [
        "while true do end".to_owned(),
        format!("while true do pcall({SPIN}) end"),
        format!("while true do xpcall({SPIN}, {SPIN}) end"),
        format!("xpcall(error, {SPIN})"),
        format!("while true do coroutine.resume(coroutine.create({SPIN})) end"),
        format!("pcall(coroutine.wrap(function() local x <close> = setmetatable({{}}, {{ __close = {SPIN} }}) while true do end end))"),
        format!("local c = coroutine.create(function() local x <close> = setmetatable({{}}, {{ __close = {SPIN} }}) while true do end end)
                 coroutine.resume(c) coroutine.close(c)"),
        format!("local x <close> = setmetatable({{}}, {{ __close = {SPIN} }}) error('x')"),
        format!("table.sort({{ 1, 2 }}, {SPIN})"),
        "local function fork() coroutine.wrap(fork)() end while true do pcall(fork) end".into(),
        "while true do snake.body() end".into(),
        "pcall(string.rep, '', 1e15)".into(),
        "pcall(table.move, {}, 1, 1e15, 2)".into(),
    ] {
        at_start(&lua).fails(Limit, &["a.lua:1", "20 million"]);
    }
    scene("..>", "").with("while true do end").run(0).fails(Limit, &["top level", "20 million"]);
    scene("..>.", "")
        .bot("function steer() while true do end end")
        .run(1)
        .fails(Limit, &["bot `bot`"]);
}

#[test]
fn all_mods_share_one_instruction_budget_per_tick() {
    let busy = "function on_tick() for _ = 1, 11e6 do end end";
    let game = scene("..>....", "food: 0").with(busy);
    assert!(game.clone().run(3).result().starts_with("running at tick 3"));
    game.with(busy).run(3).fails(Limit, &["mod `b`", "tick 1"]);
}

#[test]
fn memory_is_limited_but_garbage_is_free() {
    let game = |lua| scene("..>...", "food: 0, wrap: true").with(lua).run(300);
    game("local t = {} function on_tick(e) t[e.tick] = ('x'):rep(1 << 20) .. e.tick end")
        .fails(Limit, &["mod `a`", "128 MiB"]);
    game("local s = 'x' function on_tick() pcall(function() while true do s = s .. s end end) end")
        .fails(Limit, &["128 MiB"]);
    game("function on_tick() pcall(string.rep, 'x', 1 << 28) end").fails(Limit, &["128 MiB"]);
    let churn = "local piece = ('x'):rep(1 << 10) local kept = piece:rep(100 << 10)
                 function on_tick() local waste = piece:rep(1 << 10) .. #kept end";
    assert!(game(churn).result().starts_with("running at tick 300"));
}

#[test]
fn each_limit_is_exact_even_in_pcall() {
    let cases: [(&str, &str, i64, &str); 9] = [
        ("on_start", "for _ = 2, N do snake.add { x = 0, y = 0 } end", 64, "64 living snakes"),
        ("on_start", "snake.grow(N)", 1 << 20, "growth"),
        ("on_start", "snake.add { x = 0, y = 0, length = N }", 1 << 20, "length limit"),
        (
            "on_start",
            "local c, b = {x=0,y=0}, {} for i = 1, N do b[i] = c end snake.set_body(b, 'up')",
            1 << 20,
            "length limit",
        ),
        ("on_start", "snake.set_score(N)", 1 << 53, "score limit"),
        ("on_start", "snake.add_score(-N)", 1 << 53, "score limit"),
        ("on_start", "game.say(('x'):rep(N))", 1024, "1 KiB"),
        ("on_draw", "for _ = 1, N do draw.cell(0, 0, 'red') end", 300_000, "300,000 draw calls"),
        ("on_draw", "for i = 1, N do draw.hud('line', i) end", 16, "16 HUD lines"),
    ];
    for (hook, body, most, words) in cases {
        let game = |n: i64| {
            let lua = format!(
                "function {hook}() print(pcall(function() {} end)) end",
                body.replace('N', &n.to_string())
            );
            scene("..>.", "food: 0").with(&lua).run(0)
        };
        assert_eq!(game(most).printed(), "true", "{body}");
        game(most + 1).fails(Limit, &["a.lua:1", words]);
    }
}

#[test]
fn eating_cannot_pass_a_limit_either() {
    let game = |lua| scene("..>*.", "food: 0").with(lua).run(1);
    game("function on_eat(e) e.points = 1e300 end").fails(Limit, &["score limit"]);
    game("function on_eat(e) e.grow = 1e7 end").fails(Limit, &["growth"]);
}

#[test]
fn printing_stops_at_its_limit_with_one_notice() {
    let played = at_start("for _ = 1, 2000 do print(('x'):rep(1023)) end");
    assert_eq!(played.output.len(), 1025);
    assert!(played.output[1024].contains("1 MiB") && played.finished.error.is_none());
}

#[test]
fn nothing_that_a_mod_leaves_with_the_engine_grows_without_end() {
    let deaths = "local s = ('x'):rep(990)
        function on_start() snake.add { x = 0, y = 1 } end
        function on_tick() for i = 1, 10000 do snake.kill(s .. i, 2) snake.respawn(2) end end";
    let played = scene("..>./....", "food: 0, wrap: true").with(deaths).run(100);
    played.fails(Limit, &["64 MiB of deaths"]);
    let settings = "local long, list = ('x'):rep(1000), {} for i = 1, 20000 do list[i] = long end
        mod = { settings = { a = { choices = list } } }";
    scene("..>.", "").with(settings).run(0).fails(crate::script::GameErrorKind::Lua, &["16 MiB"]);
}

#[test]
fn a_game_that_passes_a_limit_replays_up_to_the_tick_before() {
    let lua = "function on_tick(e) while e.tick == 60 do end end";
    let played = scene("..>.", "food: 0, wrap: true").with(lua).run(100);
    let verification = crate::runner::verify(played.replay, None);
    assert_eq!((verification.status.name(), verification.summary.ticks), ("incomplete", 59));
}

/// `run` also verifies the replay, which plays without the bot.
#[test]
fn a_bot_does_not_change_what_a_mod_is_charged() {
    let map =
        format!("..>{}", format!("{}/", ".".repeat(512)).repeat(511)[3..].trim_end_matches('/'));
    let busy = "function on_tick(e)
        board.random_free() for _ = 1, 19985000 do end board.set_wall(9, 9, e.tick % 2 == 1) end";
    let played = scene(&map, "food: 0").with(busy).bot("function steer() board.random_free() end");
    assert!(played.run(3).result().starts_with("running at tick 3"));
}

#[test]
fn next_from_the_start_does_not_keep_sorting_a_large_table() {
    for (rules, key) in [(RulesVersion::V1, "i"), (RulesVersion::NEWEST, "'k' .. 100000 + i")] {
        let lua = format!(
            "local t, count = {{}}, 0
             for i = 1, 20000 do t[{key}] = i end
             for _ = 1, 20000 do assert(next(t) ~= nil) end
             while next(t) do
               local key, i = next(t)
               count, t[key] = count + 1, nil
               assert(i == count)
               if i == 19000 then t[0] = 0 assert(next(t) == 0) t[0] = nil end
             end
             print(count)"
        );
        assert_eq!(scene("..>.", "").rules(rules).with(&lua).run(0).printed(), "20000");
    }
}
