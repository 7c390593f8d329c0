//! Tests of named actions, overridden moves, questions, loading maps and choosing winners.

use super::{scene, with_fields};
use crate::engine::{ActionName, Input};
use crate::script::GameErrorKind::{Limit, Lua, Setup};

const NO_FOOD: &str = "food: 0";

fn fire() -> Input {
    Input::Named(ActionName::new("fire").unwrap())
}

#[test]
fn a_named_action_shares_a_tick_with_a_turn() {
    let gun = with_fields("actions = { 'fire' }", "function on_action(e) print(e.action) end");
    let played = scene("..>.../....../......", NO_FOOD).with(&gun).press(1, fire()).play("DA");
    assert_eq!((played.printed(), played.body(1)[0]), ("fire|action".into(), [2, 2]));
}

#[test]
fn only_a_mod_with_actions_hears_named_keys() {
    let listener = |fields, name: &str| {
        with_fields(fields, &format!("function on_action(e) print('{name}', e.action) end"))
    };
    let game = scene("..>...", NO_FOOD)
        .with(&listener("actions = { 'fire' }", "gun"))
        .with(&listener("", "plain"))
        .with(&listener("actions = { 'jump' }", "boots"));
    let heard = "gun fire|boots fire|gun action|plain action|boots action";
    assert_eq!(game.press(1, fire()).play(".A").printed(), heard);
}

#[test]
fn a_game_has_at_most_four_named_actions() {
    let game = |more| {
        let [first, second] = ["'aa', 'bb', 'cc', 'action'", more]
            .map(|it| with_fields(&format!("actions = {{ {it} }}"), ""));
        scene("..>.", "").with(&first).with(&second).run(0)
    };
    assert_eq!(game("'aa', 'dd'").printed(), "");
    game("'dd', 'ee'").fails(Setup, &["b.lua:1", "`ee`", "limit of 4"]);
    game("'no way'").fails(Lua, &["b.lua:1", "2 to 14 letters"]);
    game("5").fails(Lua, &["list of names"]);
}

#[test]
fn a_snake_that_stays_keeps_every_cell() {
    let wait =
        "function on_move(e) e.stay = e.snake == 1 and game.tick() <= 2 e.hit = e.stay and 'x' end";
    let played = scene("..>#/....", NO_FOOD).with(wait).play("..D");
    assert_eq!(played.body(1), [[2, 1], [2, 0], [1, 0]]);
    // The tail of a snake that stays does not move out of the way either.
    let blocked = scene("..>./^...", NO_FOOD).with(wait).play(". .");
    assert!(!blocked.finished.summary.snakes[1].alive);
}

#[test]
fn a_custom_hit_reaches_on_hit_before_any_other() {
    let gate = "function on_move(e) e.hit = 'gate' end";
    let game = |result: &str| {
        let judge = format!("function on_hit(e) print(e.cause, e.x) e.result = '{result}' end");
        scene("..>#", NO_FOOD).with(gate).with(&judge).run(1)
    };
    assert!(game("die").result().starts_with("lost (gate) at tick 1"));
    assert_eq!(game("stop").body(1)[0], [2, 0]);
    assert_eq!(game("pass").printed(), "gate 3|wall 3");
}

#[test]
fn each_queued_question_is_answered_to_the_mod_that_asked() {
    let quiz = |name: &str| {
        let ask =
            format!("function on_start() game.ask('?', {{ '{name}1', '{name}2', '{name}3' }}) end");
        with_fields(
            "",
            &(ask
                + " function on_choice(e) print(game.tick(), snake.head(), e.index, e.option) end"),
        )
    };
    let game = scene("..>....", NO_FOOD).with(&quiz("a")).with(&quiz("b"));
    let answered = game
        .clone()
        .press(1, Input::Answer(3))
        .press(2, Input::Answer(9))
        .press(3, Input::Answer(2));
    assert_eq!(answered.run(3).printed(), "1 2 3 a3|2 3 1 b1");
    let keen = "function steer() end function choose(options) return #options - 1 end";
    assert_eq!(game.clone().bot(keen).run(2).printed(), "1 2 2 a2|2 3 2 b2");
    game.bot(&keen.replace("- 1", "+ 1")).run(1).fails(Setup, &["bot.lua:1", "from 1 to 3"]);

    let asks = |lua: &str| scene("..>.", "").with(lua).run(0);
    asks("game.ask('?', {})").fails(Lua, &["1 to 9 texts"]);
    asks("game.ask('?', { 'a', {} })").fails(Lua, &["options[2]"]);
    assert_eq!(asks("for _ = 1, 64 do game.ask('?', { 'a' }) end").printed(), "");
    asks("for _ = 1, 65 do pcall(game.ask, '?', { 'a' }) end").fails(Limit, &["64 questions"]);
}

#[test]
fn a_bot_acts_as_it_steers() {
    let gun = with_fields("actions = { 'fire' }", "function on_action(e) print(e.action) end");
    let bot = |action| format!("function steer() return 'down', '{action}' end");
    let game = scene("..>./....", NO_FOOD).with(&gun);
    let played = game.clone().bot(&bot("fire")).run(1);
    assert_eq!((played.printed(), played.body(1)[0]), ("fire".into(), [2, 1]));
    game.bot(&bot("fier")).run(1).fails(Setup, &["did you mean `fire`"]);
}

#[test]
fn a_new_map_keeps_only_the_players_progress() {
    let rooms =
        "function on_start() snake.add { x = 5, y = 1 } items.add(0, 1, { kind = 'rock' }) end
         function on_food(e) print(game.tick(), 'food', e.x, e.y) end
         function on_death() print('death') end
         function on_tick(e)
           if e.tick > 1 then return end
           board.load { 'a.', '.v', '..', '.*' }
           print(#items.all(), snake.alive(2), board.marks('a')[1].y, snake.length(), board.size())
         end";
    let played = scene("..>*..../........", "food: 0, goal: Eat(2)").with(rooms).run(5);
    assert_eq!(played.printed(), "0 food 3 0|1 false 0 2 2 4|2 food 1 3");
    assert!(played.result().starts_with("won at tick 3, score 2, length 4"), "{}", played.result());

    let loads = |hook: &str, rows: &str| {
        let lua = format!("function {hook}()\nboard.load({rows}) end");
        scene(".>./.>.", NO_FOOD).with(&lua).play(". .")
    };
    loads("on_move", "{ '>>' }").fails(Lua, &["a.lua:2", "only in on_start"]);
    loads("on_start", "{ '>>', '.%' }").fails(Lua, &["a.lua:2", "row 2, column 2", "`%`"]);
    loads("on_start", "{ '>' }").fails(Lua, &["2 players need a start each"]);
    loads("on_start", "{ ('>'):rep(513) }").fails(Lua, &["512 x 512"]);
}

#[test]
fn a_bad_map_is_shown_at_its_row_in_the_file_that_holds_it() {
    let lua = "function on_start()\nboard.load(require('rooms')[2]) end";
    let rooms = "return { {\n'>1',\n'1.',\n}, {\n'..',\n'>1',\n'..',\n} }";
    let played = scene("..>.", "").with(lua).file("rooms.lua", rooms).run(0);
    played.fails(Lua, &["--> a/rooms.lua:6", "row 2, column 2", "a/init.lua:2 in on_start"]);
}

#[test]
fn a_mod_names_the_winners() {
    let game = |options: &str| {
        let lua = format!("function on_tick() game.win({options}) end");
        scene(">..../....<", NO_FOOD).with(&lua).play(". .")
    };
    let played = game("{ winners = { 2 }, text = 'On points' }");
    let ending = played.finished.frame.unwrap().ending;
    assert_eq!((ending.winners, ending.text.as_deref()), (vec![2], Some("On points")));
    assert_eq!(game("{ text = 'Both' }").finished.summary.winners, [1, 2]);
    game("{ winners = { 3 } }").fails(Lua, &["from 1 to 2"]);
}
