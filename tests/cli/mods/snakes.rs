//! Mods that change how snakes move and die, or add snakes.

use super::Scene;

#[test]
fn lives_bring_a_snake_back_with_its_score_and_a_shield() {
    let scene = Scene::new("..>*.#", r#"food: 0, mods: ["lives"]"#);
    let end = scene.play("--ticks 3");
    assert_eq!((end.state(), end.head(1), end.score(1)), ("running", (2, 0), 1));
    let lasts = |set| scene.play(&format!("--ticks 100 {set}")).number("ticks");
    assert_eq!(lasts("--set lives.lives=1"), 3);
    assert_eq!(lasts("--set lives.shield=0"), 3 * 3);
    assert_eq!(lasts(""), 3 + 13 + 13);
}

#[test]
fn a_new_life_does_not_begin_inside_a_wall() {
    let scene = Scene::new("..>..#", r#"food: 0, mods: ["lives"]"#);
    scene.sandbox.write("bury.lua", "function on_tick() board.set_wall(2, 0, true) end");
    assert_eq!(scene.play("--mod bury.lua --ticks 3").head(1), (4, 0));
}

#[test]
fn swap_turns_the_snake_round_and_forgives_a_wall_behind_it() {
    let scene = Scene::new("#..>*..", r#"food: 0, mods: ["swap"]"#);
    assert_eq!(scene.play("--ticks 1").body(1), [(1, 0), (2, 0), (3, 0), (4, 0)]);
    assert_eq!(scene.play("--ticks 4").state(), "running");
    assert_eq!(scene.play("--ticks 5").state(), "wall");
    assert_eq!(scene.play("--ticks 1 --set swap.every=2").head(1), (4, 0));
}

#[test]
fn cheese_has_a_hole_in_every_other_cell() {
    let map = ".......... .......>.. ..........";
    let scene = Scene::new(map, r#"food: 0, length: 8, mods: ["cheese"]"#);
    let through = scene.play("--moves DLUU");
    assert_eq!((through.state(), through.head(1)), ("running", (6, 0)));
    assert_eq!(scene.play("--moves DLLU").state(), "self");
    let fed = Scene::new("..>*...", r#"food: 0, mods: ["cheese"]"#).play("--ticks 3");
    assert_eq!(fed.body(1).len(), 3 + 2);
}

#[test]
fn peaceful_stops_at_walls_and_goes_through_all_else() {
    let map = "....... ....>.# .......";
    let scene = Scene::new(map, r#"food: 0, length: 5, mods: ["peaceful"]"#);
    assert_eq!(scene.play("--moves DLUUU").head(1), (3, 2));
    let stopped = scene.play("--ticks 3");
    assert_eq!((stopped.state(), stopped.head(1)), ("running", (5, 1)));
    assert_eq!(scene.play("--ticks 3 --set peaceful.walls=pass").head(1), (0, 1));
}

#[test]
fn peaceful_turns_a_snake_round_in_a_dead_end() {
    let scene = Scene::new("###### ....># ######", r#"food: 0, mods: ["peaceful"]"#);
    assert_eq!(scene.play("--ticks 2").body(1), [(1, 1), (2, 1), (3, 1)]);
}

#[test]
fn a_dash_covers_ground_then_needs_a_rest() {
    let scene = Scene::field(30, 3, r#"food: 0, mods: ["dash"], settings: { "dash.cooldown": 3 }"#);
    assert_eq!(scene.play("--moves A").body(1), [(7, 2), (6, 2), (5, 2)]);
    assert_eq!(scene.play("--moves AAA").head(1), (9, 2));
    assert_eq!(scene.play("--moves AAAA").head(1), (14, 2));
}

#[test]
fn a_dash_takes_food_and_leaves_room_before_a_wall() {
    let dash = |map| Scene::new(map, r#"food: 0, mods: ["dash"]"#).play("--moves A");
    let fed = dash("..>..*....");
    assert_eq!((fed.head(1), fed.score(1)), ((5, 0), 1));
    assert_eq!(dash("..>....#").head(1), (5, 0));
    assert_eq!(dash("..>.#").head(1), (3, 0));
}

const TWIN_MAP: &str = "..>....... .......... .......... ......*...";

#[test]
fn a_twin_mirrors_its_player_and_eats_for_it() {
    let scene = Scene::new(TWIN_MAP, r#"food: 0, mods: ["twin"]"#);
    let end = scene.play("--moves .D.");
    assert_eq!(end.body(1), [(3, 2), (3, 1), (3, 0), (2, 0)]);
    assert_eq!(end.body(2), [(6, 1), (6, 2), (6, 3), (7, 3)]);
    assert_eq!(end.score(1), 1);
    assert_eq!(scene.play("--moves D --set twin.mirror=x").head(2), (7, 1));
    assert_eq!(scene.play("--moves R --set twin.mirror=y").head(2), (3, 3));
    assert_eq!(scene.play("--moves A --mod dash").head(2), (2, 3));
}

#[test]
fn a_twin_is_deadly_only_to_its_own_player_and_not_at_first() {
    let fields = r#"food: 0, mods: ["twin"], settings: { "twin.mirror": "x" }"#;
    let scene = Scene::new(TWIN_MAP, fields);
    assert_eq!(scene.play("--ticks 6").state(), "running");
    assert_eq!(scene.play("--ticks 6 --set twin.grace=0").state(), "snake");
    // Each player starts on the other's twin.
    let pair = Scene::new("..>....... .......<..", r#"food: 0, mods: ["twin"]"#);
    let end = pair.play("--players 2 --ticks 6 --set twin.grace=0");
    assert_eq!((end.head(1), end.head(2)), ((8, 0), (1, 1)));
}

#[test]
fn the_rival_hunts_food_and_returns_after_a_crash() {
    let scene = Scene::field(12, 12, r#"wrap: true, mods: ["rival"]"#);
    assert!(scene.play("--ticks 100").score(2) >= 5);
    scene.sandbox.write("zap.lua", "function on_start() snake.kill('zap', 2) end");
    let lives = |ticks| {
        let options = format!("--mod zap.lua --set rival.rest=5 --ticks {ticks}");
        scene.play(&options).snake(2)["alive"] == true
    };
    assert_eq!([5, 6].map(lives), [false, true]);
}

#[test]
fn trapping_the_rival_pays_a_bounty() {
    let scene = Scene::new("....>....... ###.########", r#"food: 0, length: 5, mods: ["rival"]"#);
    let trap =
        "function on_start() snake.set_body({ { x = 3, y = 1 }, { x = 3, y = 1 } }, 'up', 2) end";
    scene.sandbox.write("trap.lua", trap);
    assert_eq!(scene.play("--mod trap.lua --ticks 1").score(1), 5);
}
