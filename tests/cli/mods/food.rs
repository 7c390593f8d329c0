//! Mods that change food, and what a bite is worth.

use super::{Scene, distance};

/// Moves the first item of a kind in front of snake 1, so that the snake hits it next.
fn serve(scene: &Scene, kind: &str) {
    let code = format!(
        "function on_move(e)
          for _, id in ipairs(items.all()) do
            local x, y = snake.head()
            if items.get(id).kind == {kind:?} then return items.move(id, x + 1, y) end
          end
        end"
    );
    scene.sandbox.write("serve.lua", code);
}

#[test]
fn speed_up_shortens_the_tick_down_to_its_floor() {
    let scene = Scene::new("..>***..", r#"food: 0, interval_ms: 100, mods: ["speed_up"]"#);
    let interval = |set| scene.play(&format!("--ticks 3 {set}")).number("interval_ms");
    assert_eq!(interval(""), 85);
    assert_eq!(interval("--set speed_up.step=25"), 40);
    assert_eq!(interval("--set speed_up.fastest=200"), 100);
}

#[test]
fn combo_multiplies_quick_bites_for_each_player() {
    let scene = Scene::new("..>***...*. ..>*.......", r#"food: 0, mods: ["combo"]"#);
    let scores = |set| {
        let end = scene.play(&format!("--players 2 --ticks 7 {set}"));
        (end.score(1), end.score(2))
    };
    assert_eq!(scores(""), (1 + 2 + 3 + 4, 1));
    assert_eq!(scores("--set combo.window=4"), (1 + 2 + 3 + 4, 1));
    assert_eq!(scores("--set combo.window=3"), (1 + 2 + 3 + 1, 1));
    assert_eq!(scores("--set combo.most=2"), (1 + 2 + 2 + 2, 1));
}

#[test]
fn a_bonus_star_pays_or_goes_away() {
    let fields = r#"food: 0, wrap: true, mods: ["bonus_fruit"]"#;
    let scene = Scene::new(&format!("..>****... {}", ".......... ".repeat(9)), fields);
    let stars = |ticks| scene.play(&format!("--ticks {ticks}")).items("bonus");
    assert_eq!([3, 4, 40].map(|ticks| stars(ticks).len()), [0, 1, 0]);
    let hurried = scene.play("--bot greedy --ticks 20 --set bonus_fruit.spare=0");
    assert_eq!(hurried.score(1), 4 + 10);
}

#[test]
fn portal_fruit_sends_the_head_to_its_partner_and_forgives_a_wall_there() {
    let scene = Scene::new("..>*.... ........ .....*#.", r#"mods: ["portal_fruit"]"#);
    let end = scene.play("--ticks 1");
    assert_eq!(end.body(1), [(5, 2), (2, 0), (1, 0), (0, 0)]);
    assert_eq!((end.score(1), end.items("food").len()), (1, 2));
    assert_eq!(scene.play("--ticks 4").state(), "running");
    assert_eq!(scene.play("--ticks 5").state(), "wall");
}

#[test]
fn moving_fruit_takes_a_step_every_few_ticks() {
    let scene = Scene::new("..>....... ########## .....*....", r#"mods: ["moving_fruit"]"#);
    let fruit = |ticks| scene.play(&format!("--ticks {ticks}")).items("food")[0];
    assert_eq!([2, 3, 5].map(|ticks| distance(fruit(ticks), (5, 2))), [0, 1, 1]);
    assert_eq!(distance(fruit(6), fruit(5)), 1);
}

#[test]
fn poison_costs_points_and_length_or_a_life() {
    let scene = Scene::field(12, 12, r#"mods: ["poison"], settings: { "poison.harm": 2 }"#);
    serve(&scene, "poison");
    let end = scene.play("--mod serve.lua --ticks 1");
    assert_eq!((end.state(), end.score(1), end.body(1).len()), ("running", -2, 1));
    assert_eq!(scene.play("--mod serve.lua --ticks 1 --set poison.deadly=true").state(), "poison");
}

#[test]
fn poison_keeps_out_of_the_way_and_out_of_corridors() {
    let fields = r#"food: 30, mods: ["poison"], settings: { "poison.count": 20 }"#;
    let doses = Scene::field(12, 8, fields).play("--ticks 0").items("poison");
    assert_eq!(doses.len(), 20);
    assert!(doses.iter().all(|&dose| (2..=4).all(|x| distance(dose, (x, 2)) > 2)), "{doses:?}");
    let corridor = Scene::new(&format!("..>{}", ".".repeat(60)), fields);
    assert_eq!(corridor.play("--ticks 0").items("poison"), []);
}

#[test]
fn poison_dries_up_while_nobody_eats() {
    let scene = Scene::field(12, 12, r#"mods: ["poison", "peaceful"]"#);
    let doses = |ticks| scene.play(&format!("--ticks {ticks}")).items("poison").len();
    assert_eq!([99, 100].map(doses), [1, 0]);
}

#[test]
fn locked_food_is_solid_until_its_key_is_taken() {
    let scene = Scene::new("..>......*. ...........", r#"mods: ["key_lock"]"#);
    assert_eq!(scene.play("--ticks 0").items("key").len(), 1);
    serve(&scene, "key");
    assert_eq!(scene.play("--mod serve.lua --ticks 1").items("key"), []);
    assert!(scene.play("--bot greedy --ticks 60").score(1) > 0);
    serve(&scene, "food");
    assert_eq!(scene.play("--mod serve.lua --ticks 1").state(), "item");
}

#[test]
fn a_key_never_lands_behind_its_own_lock() {
    let scene = Scene::new("..>......*....................", r#"mods: ["key_lock"]"#);
    for seed in 0..5 {
        assert!(scene.play(&format!("--ticks 0 --seed {seed}")).items("key")[0].0 < 9);
    }
}

#[test]
fn a_key_from_the_map_opens_only_its_own_doors() {
    let end = Scene::new("..>kKKL.l", r#"food: 0, mods: ["key_lock"]"#).play("--ticks 9");
    assert_eq!((end.state(), end.head(1), end.items("lock")), ("item", (5, 0), vec![(6, 0)]));
}

#[test]
fn hunger_wastes_a_snake_away_unless_it_eats() {
    let fields = r#"food: 0, wrap: true, mods: ["hunger"],
        settings: { "hunger.belly": 10, "hunger.shrink": 2 }"#;
    let scene = Scene::new("..>....... ..>....*..", fields);
    let lengths = |ticks| {
        let end = scene.play(&format!("--players 2 --ticks {ticks}"));
        (end.body(1).len(), end.body(2).len())
    };
    assert_eq!([11, 12, 14].map(lengths), [(3, 4), (2, 4), (1, 4)]);
    let end = scene.play("--ticks 100");
    assert_eq!((end.state(), end.number("ticks")), ("hunger", 16));
}
