use super::*;

#[test]
fn both_ends_of_a_snake_glide_unless_motion_is_reduced() {
    let (start, end) = (Drawn::gliding(&rightward(), 0.0), Drawn::of(&rightward()));
    assert!(start.is_floor(5.0, 2.0) && !start.is_floor(2.0, 2.0));
    assert!(!end.is_floor(5.0, 2.0) && end.is_floor(2.0, 2.0));
    let reduced = View { glide: 0.0, reduced_motion: true, ..View::new(THEME) };
    assert!(Drawn::with(&rightward(), reduced).image == end.image);
}

#[test]
fn a_tick_begins_where_the_one_before_ended() {
    let mut frame = board(16, 10);
    set_tile(&mut frame, (2, 1), Tile::Portal(1));
    set_tile(&mut frame, (14, 5), Tile::Portal(1));
    // The route goes through a portal, over an edge and round two corners.
    let route = [
        (0, 4),
        (0, 3),
        (0, 2),
        (0, 1),
        (1, 1),
        (14, 5),
        (15, 5),
        (0, 5),
        (1, 5),
        (1, 6),
        (2, 6),
        (3, 6),
        (4, 6),
        (5, 6),
        (6, 6),
    ];
    for length in [1, 3] {
        let at = |head: usize| {
            let cells = route[head - length..=head].iter().rev().copied();
            let dir = match head {
                ..=3 => Dir::Up,
                9 => Dir::Down,
                _ => Dir::Right,
            };
            Frame { snakes: vec![snake(cells, dir)], ..frame.clone() }
        };
        for head in 4..route.len() - 1 {
            let jump = Drawn::of(&at(head)).difference(&Drawn::gliding(&at(head + 1), 0.0));
            // In a turn the head rotates at once, so more pixels change.
            let allowed = if matches!(head, 8 | 9) { 1200 } else { 60 };
            assert!(jump < allowed, "{jump} pixels jump at {head}, with length {length}");
        }
    }
}

#[test]
fn a_wrapping_head_shows_only_at_the_two_edges() {
    let drawn = Drawn::gliding(&with_snake(snake([(0, 2), (15, 2)], Dir::Right)), 0.5);
    assert!(!drawn.is_floor(-0.3, 2.0) && !drawn.is_floor(15.3, 2.0));
    assert!((1..15).all(|x| drawn.is_floor(x as f32, 2.0)));
}

#[test]
fn a_body_covers_exactly_its_cells_despite_gaps_or_overlaps() {
    let cells = [(9, 2), (8, 2), (8, 2), (7, 2), (5, 2), (4, 2), (3, 2)];
    let drawn = Drawn::of(&with_snake(snake(cells, Dir::Right)));
    assert!(drawn.is_floor(6.0, 2.0));
    assert!([8.5, 8.0, 7.5, 7.0, 5.0, 4.5].into_iter().all(|x| !drawn.is_floor(x, 2.0)));
}

#[test]
fn a_pressed_turn_shows_before_its_tick() {
    let steered = View { steering: [Some(Dir::Up), None, None, None], ..View::new(THEME) };
    assert!(Drawn::with(&rightward(), steered).difference(&Drawn::of(&rightward())) > 100);
}

#[test]
fn things_on_the_board_differ_in_more_than_colour() {
    let mut pictures = Vec::new();
    for (id, alive) in [(1, true), (2, true), (3, true), (1, false)] {
        let mut frame = Frame { players: 2, ..rightward() };
        let snake = &mut frame.snakes[0];
        snake.id = id;
        snake.state.alive = alive;
        snake.state.color = Color::parse("blue");
        pictures.push(Drawn::of(&frame));
    }
    for (_, shape) in Shape::NAMED {
        let items = [(1, ItemView { shape, ..food(3, 3) })].into();
        pictures.push(Drawn::of(&Frame { items, ..board(16, 10) }));
    }
    // Portals 1 and 6 have the same colour.
    for digit in [1, 6] {
        let mut frame = board(16, 10);
        set_tile(&mut frame, (3, 3), Tile::Portal(digit));
        pictures.push(Drawn::of(&frame));
    }
    for (index, a) in pictures.iter().enumerate() {
        assert!(pictures[..index].iter().all(|b| a.difference(b) > 40), "picture {index}");
    }
}

#[test]
fn a_translucent_ghost_lies_under_the_player() {
    let ghost = with_snake(snake((0..10).rev().map(|y| (4, y)), Dir::Down));
    let plain = Drawn::of(&rightward());
    let with_ghost = Drawn::with(&rightward(), View { ghost: Some(&ghost), ..View::new(THEME) });
    assert!(!with_ghost.is_floor(4.0, 5.0) && with_ghost.at(4.0, 5.0) != with_ghost.at(4.0, 6.0));
    assert_eq!(with_ghost.at(4.0, 2.0), plain.at(4.0, 2.0));
}

#[test]
fn a_snake_folded_on_itself_has_a_body() {
    let drawn = Drawn::of(&with_snake(snake([(5, 2), (4, 2), (5, 2), (6, 2)], Dir::Right)));
    assert!(!drawn.is_floor(4.0, 2.0) && !drawn.is_floor(4.3, 2.0) && drawn.is_floor(3.4, 2.0));
}
