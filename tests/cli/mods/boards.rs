//! Mods that change the board, or what can be seen of it.

use super::{Cell, Scene, distance};

fn walls(rows: &[String]) -> Vec<Cell> {
    let cells = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |c| (c, y)));
    cells.filter(|&((_, tile), _)| tile == '#').map(|((x, _), y)| (x, y)).collect()
}

#[test]
fn growing_walls_stand_apart_and_away_from_the_head() {
    let map = format!("..>**........... {}", "................ ".repeat(11));
    let scene = Scene::new(&map, r#"food: 0, mods: ["growing_walls"]"#);
    let raised = |set| walls(&scene.rows(&format!("--ticks 2 {set}")));
    assert_eq!([raised(""), raised("--set growing_walls.every=2")].map(|all| all.len()), [2, 1]);
    let many = raised("--set growing_walls.walls=10");
    assert!(many.len() > 10, "{many:?}");
    for &(x, y) in &many {
        let touching = many.iter().filter(|wall| (wall.0 - x).abs() < 2 && (wall.1 - y).abs() < 2);
        assert!(touching.count() == 1 && distance((x, y), (4, 0)) > 2, "{many:?}");
    }
}

const SHRINKING: &str = r#"mods: ["shrinking_arena"], settings: {
    "shrinking_arena.every": 10, "shrinking_arena.warning": 5, "shrinking_arena.smallest": 4 }"#;

/// Returns the moves that keep a snake circling at its start, (2, 2).
fn circling(ticks: usize) -> String {
    format!("--moves {} --ticks {ticks}", "RDLU".repeat(10))
}

#[test]
fn the_arena_warns_then_shrinks_ring_by_ring_to_its_smallest() {
    let scene = Scene::field(8, 8, &format!("food: 0, length: 1, {SHRINKING}"));
    let count = |ticks| walls(&scene.rows(&circling(ticks))).len();
    assert_eq!([9, 10, 19, 24, 40].map(count), [0, 28, 28, 48, 48]);
    let reddish = |ticks| {
        let pixels = scene.picture(&circling(ticks));
        pixels.chunks(3).filter(|pixel| pixel[0] / 2 > pixel[1]).count()
    };
    assert!(reddish(5) > 10 * reddish(4).max(100));
}

#[test]
fn the_arena_crushes_nobody() {
    let scene = Scene::new(
        &format!("..>............. {}", "................ ".repeat(6)),
        &format!("food: 0, {SHRINKING}"),
    );
    assert_eq!(scene.rows("--ticks 10")[0], "##########oo>.##");
    let rows = scene.rows("--moves ..........D..");
    assert_eq!((&*rows[0], &*rows[3]), ("################", "#...........v..#"));
}

#[test]
fn the_arena_plugs_buried_portals_and_moves_food_that_it_cuts_off() {
    let map = "...1..... .....#*#. ..>..###. ......... ....1.... ......... .........";
    let end = Scene::new(map, &format!("length: 1, {SHRINKING}")).play(&circling(14));
    assert_eq!(end.items("plug"), [(3, 0), (4, 4)]);
    assert!(matches!(end.items("food")[..], [food] if food != (6, 1)));
}

#[test]
fn a_crate_slides_and_pays_on_a_target_or_breaks_when_blocked() {
    let fields = r#"food: 0, mods: ["sokoban"], settings: { "sokoban.crates": 0 }"#;
    let scene = Scene::new("..>c..t.c.#", fields);
    let crates_and_score = |ticks: i64| {
        let end = scene.play(&format!("--ticks {ticks}"));
        assert_eq!(end.head(1), (2 + ticks, 0));
        (end.items("crate"), end.score(1))
    };
    assert_eq!(crates_and_score(2), (vec![(5, 0), (8, 0)], 0));
    assert_eq!(crates_and_score(3), (vec![(8, 0)], 5));
    assert_eq!(crates_and_score(7), (vec![], 5));
}

#[test]
fn a_level_with_no_crates_is_given_some() {
    let end = Scene::field(16, 16, r#"mods: ["sokoban"]"#).play("--ticks 1");
    assert_eq!(end.items("crate").len(), 2);
}

#[test]
fn a_statue_blocks_the_way_until_it_crumbles() {
    let scene = Scene::new("..>*................", r#"food: 0, wrap: true, mods: ["statue"]"#);
    let end = scene.play("--ticks 30");
    assert_eq!((end.state(), end.items("stone")), ("item", vec![(2, 0), (1, 0), (0, 0)]));
    let end = scene.play("--ticks 30 --set statue.lifetime=10");
    assert_eq!((end.state(), end.items("stone")), ("running", vec![]));
}

#[test]
fn darkness_dims_the_picture_and_changes_nothing_else() {
    let scene = Scene::field(24, 16, "");
    let light = |options: &str| -> u64 {
        scene.picture(&format!("--ticks 2 {options}")).into_iter().map(u64::from).sum()
    };
    let night = light("--mod darkness");
    let dusk = light("--mod darkness --set darkness.radius=12");
    assert!(night < dusk && dusk < light(""));
    let game = |options| scene.play(&format!("--bot greedy --ticks 50 {options}")).0;
    assert_eq!(game("--mod darkness"), game(""));
}
