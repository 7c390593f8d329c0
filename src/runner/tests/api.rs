use super::{at_start, scene};
use crate::script::GameErrorKind::{Lua, Setup};

const CELLS: &str = "local function cells(list) local parts = {}
    for i, cell in ipairs(list) do parts[i] = cell.x .. ',' .. cell.y end return table.concat(parts, ' ') end ";

#[test]
fn mods_affect_each_other_only_through_events() {
    let add = "n = 4; string.upper = nil; snake.score = nil; function on_eat(e) e.points = e.points + n end";
    let times = "n = 3; function string.shout(s) return s:upper() .. '!' end
                 function on_eat(e) e.points = e.points * n; print(('hi'):shout(), snake.score()) end";
    let played = scene("..>*...", "food: 0")
        .with(add)
        .with(times)
        .with("print(('').shout, getmetatable(''))")
        .run(1);
    assert_eq!(
        (played.printed(), played.finished.summary.snakes[0].score),
        ("nil false|HI! 0".into(), 15)
    );
}

#[test]
fn a_mod_cannot_disturb_later_calls_of_its_hook() {
    let lua = "local last function on_tick(e) print(e ~= last, last and last.tick) last = e; on_tick = nil end";
    assert_eq!(scene("..>...", "food: 0").with(lua).run(2).printed(), "true nil|true 1");
}

#[test]
fn settings_have_their_values_even_at_the_top_level() {
    let lua = "mod = { settings = { n = { default = 2, min = 1, max = 9 }, on = false, rank = { choices = { 'low', 'high' } } } }
               print(game.setting('n'), game.setting('on'), game.setting('rank'))";
    let game = || scene("..>..", "").with(lua);
    assert_eq!(game().run(0).printed(), "2 false low");
    assert_eq!(
        game().set("a.n", "7").set("a.on", "true").set("a.rank", "high").run(0).printed(),
        "7 true high"
    );
    let declared = || scene("..>..", "").with(lua.lines().next().unwrap());
    declared().set("a.n", "10").run(0).fails(Setup, &["a.n", "from 1 to 9"]);
    declared().set("a.n", "2.5").run(0).fails(Setup, &["a whole number"]);
    assert_eq!(game().set("a.n", "3.0").run(0).printed(), "3 false low");
    declared().set("a.rank", "top").run(0).fails(Setup, &["one of low, high"]);
    declared().set("a.rnak", "low").run(0).fails(Setup, &["did you mean `rank`"]);
    game().set("a.n", "10").run(0).fails(Setup, &["a.n", "from 1 to 9"]);
}

#[test]
fn the_board_tells_what_is_where() {
    let lua = format!("{CELLS} print(board.size()) print(board.at(0, 0), board.at(3, 0), board.at(4, 0), board.at(-1, 0))
        print(board.is_free(1, 0), board.is_free(0, 1), board.is_free(9, 9)) print(cells(board.marks('k')), #board.marks('K'))
        print(board.step(4, 1, 'up')) print(board.step(2, 0, 'right')) print(board.step(0, 0, 'left'))
        board.set_wrap(true) print(board.wrap(), board.step(0, 1, 'left'))");
    let played = scene("..>#1/k.k../1....", "food: 0").with(&lua).run(0);
    assert_eq!(
        played.printed(),
        "5 3|floor wall portal nil|false true false|0,1 2,1 0|0 2|3 0|nil|true 4 1"
    );
}

#[test]
fn a_path_avoids_obstacles_except_at_its_ends() {
    let lua =
        "print(board.path(2, 0, 0, 0)) print(board.path(3, 1, 4, 0)) print(board.path(1, 1, 1, 1))
               print(board.path(2, 0, 5, 0)) print(board.path(2, 0, 6, 0))";
    let played = scene("..>..#./.....#.", "food: 0").with(lua).run(0);
    assert_eq!(played.printed(), "down 4|up 2|nil 0|right 3|nil");
}

#[test]
fn random_free_picks_only_what_food_could_take() {
    let lua = "function on_start() for _ = 1, 3 do local x, y = board.random_free(); print(x and x >= 3 and x <= 4)
               if x then items.add(x, y) end end end";
    assert_eq!(scene("..>..#..", "food: 0").with(lua).run(0).printed(), "true|true|nil");
}

#[test]
fn the_snake_functions_read_back_what_they_set() {
    let played = at_start(&format!("{CELLS}
        local id = snake.add {{ x = 4, y = 2, dir = 'up', length = 3, color = 'red' }}
        print(id, #snake.all(), snake.length(id), snake.dir(id), snake.alive(id))
        snake.teleport(1, 0, id) print(snake.at(1, 0)) print(snake.segment(3)) print(snake.segment(4))
        snake.set_body({{ {{x=5,y=2}}, {{x=5,y=2}}, {{x=0,y=1}} }}, 'left') print(cells(snake.body()), snake.at(5, 2))
        snake.grow(-1) snake.set_score(4) snake.kill('x') print(snake.alive(), snake.length())
        snake.respawn() print(cells(snake.body()), snake.score(), snake.dir())"));
    assert_eq!(played.printed(), "2 2 1 up true|1 2|0 0|nil|5,2 5,2 0,1 1 1|false 2|2,0 4 right");
}

#[test]
fn reverse_heads_back_the_way_the_tail_came() {
    let twin = "function on_eat(e) snake.reverse(e.snake) end";
    let bent = scene("....../...>../...*..", "food: 0").with(twin).play("D.");
    assert_eq!(bent.body(1), [[0, 1], [1, 1], [2, 1], [3, 1]]);
    let heading = |map, fields| {
        let played = scene(map, fields).with("function on_tick() snake.reverse() end").run(1);
        played.finished.summary.snakes[0].dir
    };
    assert_eq!(heading("...>", "food: 0, length: 2, wrap: true"), "left");
    assert_eq!(heading(".>1./..../.1..", "food: 0, length: 2"), "left");
    assert_eq!(heading(".>..", "food: 0, length: 1"), "left");
}

#[test]
fn on_move_steers() {
    let steer =
        "function on_move(e) print(e.input, e.dir) if e.input == 'up' then e.dir = 'down' end end";
    let played = scene("..>./....", "food: 0").with(steer).play(".U");
    assert_eq!((played.printed(), played.body(1)[0]), ("nil right|up up".into(), [3, 1]));
}

#[test]
fn a_direction_set_by_placing_in_on_move_is_kept() {
    let place = "function on_move() snake.set_body({ {x=0,y=0} }, 'down') end";
    assert_eq!(scene("..>./....", "food: 0").with(place).run(1).body(1), [[0, 1]]);
}

#[test]
fn a_snake_that_is_placed_to_face_backwards_goes_back_over_its_own_neck() {
    let lua = "function on_move(e) snake.set_body(snake.body(), e.dir) end
               function on_hit(e) print(e.cause) e.result = 'pass' end";
    let played = scene("..>.", "food: 0").with(lua).play("L");
    assert_eq!((played.printed(), played.body(1)), ("self".into(), &[[1, 0], [2, 0], [1, 0]][..]));
}

#[test]
fn items_are_copies_that_can_be_handed_back() {
    let played = at_start("local id = items.add(4, 1, { kind = 'gem', color = 'red', shape = 'star' })
        local item = items.get(id) print(item.id, item.x, item.y, item.kind, item.points, item.grow, item.solid, item.color, item.shape)
        item.points = 2.5 print(items.get(id).points) items.set(id, item) items.move(id, 5, 2)
        print(items.get(id).points, items.at(4, 1), items.at(5, 2), items.get(items.add(0, 2)).grow)
        items.remove(id) items.remove(id) print(items.get(id), table.unpack(items.all()))");
    assert_eq!(played.printed(), "1 4 1 gem 0 0 false red star|0|2 nil 1 1|nil 2");
}

#[test]
fn a_solid_item_is_a_hit() {
    let rock = "function on_start() items.add(4, 0, { kind = 'rock', solid = true }) end";
    assert!(
        scene("..>...", "food: 0").with(rock).run(5).result().starts_with("lost (item) at tick 2")
    );
}

#[test]
fn the_food_shortfall_is_counted_once() {
    let picky = "function on_start() board.set_food(2) end function on_food(e) print(game.tick()) items.remove(e.item) end";
    assert_eq!(scene("..>.......", "").with(picky).run(1).printed(), "0|0|1|1");
}

#[test]
fn the_interval_is_clamped() {
    let played = at_start(
        "for _, ms in ipairs { -5, 1e300, 99.9 } do game.set_interval(ms) print(game.interval()) end",
    );
    assert_eq!(played.printed(), "10|10000|99");
}

#[test]
fn each_hook_may_call_only_its_own_functions() {
    let cases = [
        ("function on_draw() snake.add_score(1) end", "on_draw may not change"),
        ("function on_draw() math.random() end", "random"),
        ("function on_draw() board.random_free() end", "random"),
        ("function on_tick() draw.cell(0, 0, 'red') end", "only in on_draw"),
        ("function on_end() snake.respawn() end", "only scores"),
    ];
    for (lua, words) in cases {
        scene("..>", "food: 0").with(lua).run(1).fails(Lua, &["a.lua:1", words]);
    }
}

#[test]
fn a_bot_may_only_steer() {
    let bot = |lua| scene("..>..", "food: 0").bot(lua).run(1);
    bot("function steer() snake.grow(1) end").fails(Setup, &["bot.lua:1", "only read"]);
    bot("\nfunction steer() return 'north' end")
        .fails(Setup, &["bot.lua:2", "up, down, left, right"]);
    bot("function on_tick() end").fails(Setup, &["steer(id)"]);
}
