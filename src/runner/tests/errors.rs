use super::{at_start, scene};
use crate::script::GameErrorKind::Lua;

fn run(lua: &str) -> super::Played {
    scene("..>*...", "food: 0").with(lua).run(2)
}

#[test]
fn an_error_says_where_it_happened() {
    let lua =
        "local function helper(t)\n  return t.x\nend\nfunction on_eat(e)\n  print(helper())\nend";
    let words = [
        "a.lua:2",
        "return t.x",
        "mod `a`, on_eat, tick 1",
        "a.lua:2 in helper",
        "a.lua:5 in on_eat",
    ];
    run(lua).fails(Lua, &words);
}

#[test]
fn the_line_is_the_mods_own_wherever_the_error_arises() {
    for body in [
        "error({})",
        "error('plain', 0)",
        "coroutine.wrap(function() error('inside') end)()",
        "string.pack('i4', {})",
        "('%d'):format('x')",
        "table.sort({ 1, 'a' })",
        "local function deep() return 1 + deep() end deep()",
    ] {
        let played = run(&format!("function on_tick()\n{body}\nend"));
        played.fails(Lua, &["--> a.lua:2"]);
        assert!(
            !played.finished.error.unwrap().problem.report(false).contains("sandbox"),
            "{body}"
        );
    }
}

#[test]
fn whatever_is_mistyped_gets_a_suggestion() {
    for (lua, meant) in [
        ("function on_eaten(e) end", "`on_eat`"),
        ("function onTick(e) end", "`on_tick`"),
        ("function on_tick() if snake.lenght then end end", "`length`"),
        ("function on_tick() game.score() end", "`snake.score`"),
        ("function on_tick() pirnt(1) end", "`print`"),
        ("function on_eat(e) e.point = 5 end", "`points`"),
        ("function on_eat(e) print(e.knd) end", "`kind`"),
        ("function on_move(e) e.dir = 'rigth' end", "`right`"),
        ("function on_tick() items.add(0, 0, { colour = 'red' }) end", "`color`"),
        ("function on_draw() draw.cell(0, 0, 'yelow') end", "`yellow`"),
        ("mod = { setting = {} }", "`settings`"),
        ("mod = { settings = { step = 1 } } function on_tick() game.setting('stpe') end", "`step`"),
    ] {
        run(&format!("\n{lua}")).fails(Lua, &["a.lua:2", &format!("did you mean {meant}")]);
    }
}

#[test]
fn a_function_that_only_looks_like_a_hook_is_at_most_a_warning() {
    assert_eq!(run("function on_board() end function on_tick() on_board() end").printed(), "");
    assert!(run("function on_collision() end").printed().contains("`on_collision` is not a hook"));
    assert!(run("local function on_eat(e) end").printed().contains("remove `local`"));
}

#[test]
fn a_mistake_that_would_change_nothing_is_warned_of() {
    for (lua, words) in [
        ("function on_end() snake.score = 5 end", "did you mean `snake.set_score(...)`"),
        ("function on_end() snake.lenght() end", "did you mean `length`"),
        ("function on_move() return 'up' end", "set `e.dir`"),
        ("function steer() end", "--bot"),
    ] {
        let played = run(lua);
        assert!(
            played.output.len() == 1 && played.printed().contains(words),
            "{:?}",
            played.output
        );
    }
    let innocent = "function snake.heads() end -- snake.lenght
        function on_tick() local items = { al = 1 } snake.heads() return items.al == 1 and snake.score() == 0 end";
    assert_eq!(run(innocent).printed(), "");
}

#[test]
fn common_slips_get_a_hint() {
    for (slip, words) in [
        ("print(snake.head().x)", "local x, y"),
        ("e.item.points = 5", "`items.get`"),
        ("print(snake.length > 5)", "call it"),
        ("game:say('hi')", "a dot, not a colon"),
        ("game.lose()", "`cause` is missing"),
    ] {
        run(&format!("function on_eat(e) {slip} end")).fails(Lua, &[words]);
    }
}

#[test]
fn a_wrong_change_to_an_event_points_at_the_assignment() {
    for (change, words) in [
        ("e.points = 'x'", "finite number"),
        ("e.grow = 0/0", "e.grow"),
        ("e.kind = 'gem'", "cannot be changed"),
    ] {
        run(&format!("function on_eat(e)\n  print(e.points == 1)\n  {change}\nend"))
            .fails(Lua, &["a.lua:3", words]);
    }
}

#[test]
fn a_wrong_argument_raises_a_catchable_error_that_names_its_function() {
    for (call, words) in [
        ("game.set_interval(0/0)", "finite"),
        ("snake.add_score(math.huge)", "finite"),
        ("snake.head(nil)", "snake's id"),
        ("snake.length(2)", "only snake 1"),
        ("board.set_wall(6, 0, true)", "off the board"),
        ("board.set_wall(1.5, 0, true)", "whole number"),
        ("board.set_wall('1', 0, true)", "whole number"),
        ("items.add(board.random_free(), {})", "only as the last argument"),
        ("board.marks('ab')", "one letter"),
        ("snake.set_body({}, 'up')", "at least one cell"),
        ("items.move(7, 0, 0)", "no item 7"),
        ("items.add(0, 1) items.add(0, 1)", "already holds"),
    ] {
        at_start(call).fails(Lua, &["a.lua:1", call.split('(').next().unwrap(), words]);
        assert_eq!(
            at_start(&format!("print(type(select(2, pcall(function() {call} end))))")).printed(),
            "string"
        );
    }
}

#[test]
fn a_syntax_error_knows_the_habits_of_other_languages() {
    run("\nif a != b then end").fails(Lua, &["a.lua:2", "~="]);
    run("function on_eat(e)\n  e.points = 2\n\n").fails(Lua, &["a.lua:2", "'end' expected"]);
    run("Level(map: [\"..>\"])").fails(Lua, &["looks like a level"]);
    run("\x1bLuaT").fails(Lua, &["binary"]);
}

#[test]
fn escape_codes_do_not_get_through_print_or_an_error() {
    let played = run("print('\\27[2J\\255') error('\\27]0;title\\7')");
    assert_eq!(played.output, ["\u{fffd}[2J\u{fffd}"]);
    assert!(!played.finished.error.unwrap().problem.report(false).contains(['\x1b', '\x07']));
}

#[test]
fn an_error_object_is_shown_as_it_describes_itself() {
    let raise = |describe: &str| {
        run(&format!(
            "function on_tick()\nerror(setmetatable({{}}, {{ __tostring = {describe} }})) end"
        ))
    };
    raise("function() return 'out of apples' end").fails(Lua, &["a.lua:2", "out of apples"]);
    for broken in ["error", "function() while true do end end", "function() return {} end"] {
        raise(broken).fails(Lua, &["a.lua:2", "called with a table"]);
    }
}

#[test]
fn a_lint_knows_texts_from_comments() {
    let used = "function on_eats() end\nfunction on_tick() game.say('-- go --') on_eats() end";
    assert_eq!(run(used).printed(), "");
    assert_eq!(run("local s = [[ snake.lenght ]] --[[\nsnake.score = 5 ]]").printed(), "");
    run("function on_eats() end -- on_eats()").fails(Lua, &["no hook `on_eats`"]);
}
