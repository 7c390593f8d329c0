use super::*;

/// Records every event, and changes nothing.
#[derive(Default)]
struct Listener(Vec<String>);

impl Hooks for Listener {
    type Error = LimitError;

    fn controls(&self) -> &Controls {
        static NONE: Controls =
            Controls { uses_plain: false, named: Vec::new(), shares_ticks: false };
        &NONE
    }

    fn call(&mut self, world: &mut World, event: &mut HookEvent) -> Result<(), LimitError> {
        let name = format!("{event:?}");
        let name = name.split([' ', '(']).next().unwrap().to_owned();
        self.0.push(format!("{} {name}", world.tick()));
        Ok(())
    }
}

fn open_map(width: u16, height: u16) -> Map {
    let starts = vec![Start { cell: Cell::new(2, 0), dir: Dir::Right }];
    let tiles = vec![Tile::Floor; usize::from(width) * usize::from(height)];
    Map { width, height, tiles, starts, ..Map::default() }
}

fn started(map: &Map, rules: Rules, seed: u64) -> Engine {
    let mut game = Engine::new(World::new(map, rules, seed, 1));
    game.start(&mut Listener::default()).unwrap();
    game
}

fn food(game: &Engine) -> Vec<(u16, u16)> {
    game.world.items().map(|(_, item)| (item.cell.x, item.cell.y)).collect()
}

#[test]
fn events_come_in_the_order_of_the_rules() {
    let map = Map { food: vec![Cell::new(3, 0)], ..open_map(4, 2) };
    let mut game = Engine::new(World::new(&map, Rules::default(), 0, 1));
    let mut listener = Listener::default();
    game.start(&mut listener).unwrap();
    game.step(&Inputs { actions: [1, 0, 0, 0], ..Inputs::default() }, &mut listener).unwrap();
    game.step(&Default::default(), &mut listener).unwrap();
    let expected = "0 Start, 0 Food, 0 Draw, 1 Action, 1 Move, 1 Eat, 1 Food, 1 Tick, 1 Draw, \
                    2 Move, 2 Hit, 2 Death, 2 Tick, 2 End, 2 Draw";
    assert_eq!(listener.0.join(", "), expected);
}

/// Every stored replay depends on these exact values.
#[test]
fn random_streams_keep_their_values() {
    let mut stream = RandomStream::for_mod(7, "combo");
    let drawn = (
        stream.word(),
        stream.below(6),
        stream.below(1 << 63 | 1),
        RandomStream::for_bot(7, "combo", 0).word(),
    );
    assert_eq!(drawn, (7824322379142787552, 0, 6016888175467219320, 6478474472531034749));
}

#[test]
fn a_seed_keeps_its_starting_state() {
    let game = started(&open_map(30, 20), Rules { food: 3, ..Rules::default() }, u64::MAX);
    assert_eq!(
        (food(&game), game.world.hash()),
        (vec![(0, 14), (5, 10), (3, 16)], 13446664894437084302)
    );
}

#[test]
fn a_new_wall_elsewhere_leaves_the_food_where_it_was() {
    let plain = open_map(30, 20);
    let mut walled = open_map(30, 20);
    walled.tiles[3 * 30 + 3] = Tile::Wall;
    let moved = |&seed: &u64| {
        food(&started(&plain, Rules::default(), seed))
            != food(&started(&walled, Rules::default(), seed))
    };
    assert!((0..600).filter(moved).count() <= 4);
}

#[test]
fn the_largest_board_fills_with_food_to_its_last_free_cell() {
    let game = started(&open_map(512, 512), Rules { food: u32::MAX, ..Rules::default() }, 1);
    assert_eq!(game.world.items().len(), 512 * 512 - 3);
    game.world.assert_consistent();
}

#[test]
fn undoing_a_change_restores_the_hash() {
    let mut game = started(&open_map(9, 9), Rules::default(), 0);
    let world = &mut game.world;
    let cell = Cell::new(5, 5);
    let start = world.hash();
    world.set_color(1, Color::Floor);
    for undone in [false, true] {
        world.set_wall(cell, !undone);
        assert_eq!(world.hash() == start, undone);
    }
    for undone in [false, true] {
        world.reverse(1);
        assert_eq!(world.hash() == start, undone);
    }
}

#[test]
fn a_game_stops_at_the_limit_on_ticks() {
    let mut game = started(&open_map(9, 1), Rules::default(), 0);
    game.world.tick = limits::TICKS - 1;
    assert_eq!(game.step(&Default::default(), &mut Listener::default()), Ok(()));
    assert_eq!(game.step(&Default::default(), &mut Listener::default()), Err(LimitError::Ticks));
}
