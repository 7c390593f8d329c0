use super::scene;

const NO_FOOD: &str = "food: 0";

#[test]
fn a_simple_game_reaches_its_expected_result() {
    let played = scene("##########/#...>.*..#/##########", NO_FOOD).run(20);
    assert_eq!(played.result(), "lost (wall) at tick 5, score 1, length 4");
    assert_eq!(played.body(1), [[8, 1], [7, 1], [6, 1], [5, 1]]);
    assert_eq!(played.finished.summary.time_ms, 750);
}

#[test]
fn an_edge_kills_unless_it_wraps() {
    assert_eq!(scene("..>.", NO_FOOD).run(9).result(), "lost (edge) at tick 2, score 0, length 3");
    let wrapped = scene("*...>/.....", "food: 0, wrap: true").run(1);
    assert_eq!(wrapped.body(1), [[0, 0], [4, 0], [3, 0], [2, 0]]);
}

#[test]
fn only_a_snake_of_one_cell_may_turn_back() {
    assert_eq!(scene("..>....", NO_FOOD).play("LL").body(1)[0], [4, 0]);
    assert_eq!(scene("..>....", "food: 0, length: 1").play("RLL").body(1), [[1, 0]]);
}

#[test]
fn a_stopped_snake_still_cannot_turn_against_its_last_move() {
    let played =
        scene("..>./....", NO_FOOD).with("function on_hit(e) e.result = 'stop' end").play("ULD");
    assert_eq!(played.body(1), [[2, 1], [2, 0], [1, 0]]);
}

#[test]
fn length_that_does_not_fit_grows_in() {
    assert_eq!(
        scene(">.......", "food: 0, length: 5").run(6).body(1),
        [[6, 0], [5, 0], [4, 0], [3, 0], [2, 0]]
    );
    let crowded = scene("<<./*.>", "food: 0, length: 3").play(" ");
    assert_eq!((crowded.body(1), crowded.body(2)), (&[[0, 0]][..], &[[1, 0], [2, 0]][..]));
}

#[test]
fn a_head_may_follow_a_tail_only_if_that_makes_way() {
    let circle = |fields| scene("...>./.....", fields).play("DLURDLUR").result();
    assert_eq!(circle("food: 0, length: 4"), "running at tick 8, score 0, length 4");
    assert!(circle("food: 0, length: 4, tail_chase: false").starts_with("lost (self) at tick 3"));
    let growing = "function on_tick(e) if e.tick == 2 then snake.grow(1) end end";
    let played = scene("...>./.....", "food: 0, length: 4").with(growing).play("DLUR");
    assert!(played.result().starts_with("lost (self) at tick 3"));
}

#[test]
fn a_portal_keeps_the_heading() {
    assert_eq!(scene("..>1#/#####/1....", NO_FOOD).run(2).body(1), [[1, 2], [0, 2], [2, 0]]);
}

#[test]
fn filling_the_board_wins() {
    let filled = scene(">./..", "length: 1").seed(5).play("RDLURDLURDLURDLU");
    assert!(filled.result().ends_with("score 3, length 4"));
    assert_eq!((filled.finished.summary.winners, filled.finished.summary.items), (vec![1], vec![]));
}

#[test]
fn walling_yourself_in_does_not_win() {
    let trap = "function on_tick() board.set_wall(0, 0, true); board.set_wall(4, 0, true) end";
    assert!(
        scene("..>..", NO_FOOD).with(trap).run(5).result().starts_with("lost (wall) at tick 2")
    );
}

#[test]
fn food_appears_only_on_free_reachable_cells() {
    let food = |map, fields| {
        let mut cells: Vec<_> = scene(map, fields)
            .run(0)
            .finished
            .summary
            .items
            .iter()
            .map(|it| (it.x, it.y))
            .collect();
        cells.sort_unstable();
        cells
    };
    assert_eq!(food("..>..#.../######...", "food: 9"), [(3, 0), (4, 0)]);
    assert_eq!(food("..>1#1.#.", "food: 9"), [(6, 0)]);
    assert_eq!(food("..>#.#.", "food: 9, wrap: true"), [(6, 0)]);
}

#[test]
fn each_kind_of_goal_ends_the_game() {
    for (goal, tick) in [("Eat(2)", 2), ("Length(4)", 1), ("Score(3)", 3), ("Survive(4)", 4)] {
        let played = scene("..>***...", &format!("food: 0, goal: {goal}")).run(9);
        assert!(played.result().starts_with(&format!("won at tick {tick},")), "{goal}");
    }
}

#[test]
fn heads_that_meet_or_swap_both_die_where_they_were() {
    let met = scene("..>.<..", NO_FOOD).play(". .");
    assert!(met.result().starts_with("lost (snake) at tick 1"));
    assert_eq!((met.body(1)[0], met.body(2)[0]), ([2, 0], [4, 0]));
    assert!(
        scene(".><.", "food: 0, length: 1")
            .play(". .")
            .result()
            .starts_with("lost (snake) at tick 1")
    );
}

#[test]
fn a_dying_snake_blocks_only_in_that_tick() {
    assert!(
        scene(".>.>#", "food: 0, length: 2")
            .play(". .")
            .result()
            .starts_with("lost (snake) at tick 1")
    );
    let later = scene(".>..>#", "food: 0, length: 2").play("..... .");
    let shown = Vec::from_iter(later.frames().iter().map(|it| it.visible_snakes().count()));
    assert_eq!(shown, [2, 2, 1, 1, 2]);
    assert!(later.result().starts_with("lost (wall) at tick 4"));
}

#[test]
fn only_the_player_who_meets_the_goal_wins() {
    let played = scene("..>../..>*.", "food: 0, goal: Eat(1)").play(". .");
    assert_eq!(played.finished.summary.winners, [2]);
}

#[test]
fn hits_come_once_for_each_cause_in_their_order() {
    let ghost = "function on_start() items.add(0, 0, { kind = 'rock', solid = true, points = 5 })
                   snake.set_body({ {x=3,y=0}, {x=0,y=0}, {x=1,y=0} }, 'right') end
                 function on_hit(e) print(e.cause, e.x, e.y, e.item, e.other, e.segment) e.result = 'pass' end";
    let played = scene("#..>/....", NO_FOOD).with(ghost).run(1);
    assert_eq!(
        played.printed(),
        "edge 4 0 nil nil nil|wall 0 0 nil nil nil|item 0 0 1 nil nil|self 0 0 nil nil 2"
    );
    assert_eq!(played.result(), "running at tick 1, score 5, length 3");
}

#[test]
fn placing_a_snake_in_on_hit_cancels_its_move() {
    let played = scene("..>#/....", NO_FOOD)
        .with("function on_hit(e) snake.teleport(0, 1); e.result = 'pass' end")
        .run(1);
    assert_eq!(played.body(1), [[0, 1], [1, 0], [0, 0]]);
}

#[test]
fn on_eat_can_change_the_points_or_the_speed() {
    let fast = "function on_eat(e) e.points = 10.9; game.set_interval(game.interval() - 4.5) end";
    let summary =
        scene("..>*.*....", "food: 0, interval_ms: 200").with(fast).run(4).finished.summary;
    assert_eq!((summary.snakes[0].score, summary.interval_ms, summary.time_ms), (20, 190, 780));
}

#[test]
fn on_eat_sets_the_growth() {
    let length_with = |grow| {
        scene("..>*...", NO_FOOD)
            .with(&format!("function on_eat(e) e.grow = {grow} end"))
            .run(1)
            .body(1)
            .len()
    };
    assert_eq!([0, -1, -9, 3].map(length_with), [3, 2, 1, 4]);
}

#[test]
fn hooks_can_change_the_course_of_a_game() {
    let mason = "function on_tick(e) if e.tick == 2 then board.set_wall(6, 0, true) end end
                 function on_death(e) snake.add_score(-3); game.set_interval(math.random(20, 900)) end";
    assert_eq!(
        scene("..>.......", NO_FOOD).with(mason).run(9).result(),
        "lost (wall) at tick 4, score -3, length 3"
    );
}

#[test]
fn a_kill_in_on_tick_reaches_on_death_in_the_same_tick() {
    let hunger = "function on_tick(e) if e.tick % 3 == 0 then snake.kill('starved') end end";
    let lives = "local lives = 3 function on_death(e) lives = lives - 1; if lives > 0 then snake.respawn(e.snake) end end";
    let played = scene("..>.......", NO_FOOD).with(hunger).with(lives).run(20);
    assert!(played.result().starts_with("lost (starved) at tick 9"));
}

#[test]
fn killing_a_snake_again_in_on_death_does_not_loop() {
    let played = scene("..>#", NO_FOOD)
        .with("function on_death() print('died') snake.respawn() snake.kill('again') end")
        .run(5);
    assert_eq!((played.printed(), played.finished.summary.ticks), ("died|died".into(), 1));
}

#[test]
fn on_end_sees_the_first_outcome_that_a_mod_chose() {
    let judge = "function on_tick() game.lose('bored') game.win() end
                 function on_end(e) print(e.outcome, e.cause) snake.set_score(7) end";
    let played = scene("..>..", "food: 0, goal: Survive(1)").with(judge).run(5);
    assert_eq!(
        (played.printed(), played.result()),
        ("lost bored".into(), "lost (bored) at tick 1, score 7, length 3".into())
    );
}

#[test]
fn a_bots_turns_are_recorded_for_its_seat() {
    let bot =
        "function steer(id) if game.tick() == 1 then return id == 2 and 'down' or nil end end";
    let played = scene("..>.../..>.../......", NO_FOOD).bot(bot).play(".. UU");
    assert_eq!((played.body(1)[0], played.body(2)[0]), ([4, 0], [3, 2]));
    assert!(played.replay.to_text().contains("\n2 down 2\n2 time 300 score 0 0\n2 end running "));
}
