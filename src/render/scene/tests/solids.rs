use super::*;

#[test]
fn only_stones_laid_along_a_snake_form_a_statue() {
    let row = "function on_start() for x = 1, 3 do items.add(x, 0, { kind = 'rock', solid = true }) end end";
    let statue = include_str!("../../../../scripts/statue.lua");
    let game = scene(&format!("{0}/{0}/{1:.<20}", ".".repeat(20), "..>*"), "food: 0");
    let frames = played(game.with(statue).with(row).set("a.lifetime", "14"), &".".repeat(15));
    let whole = Drawn::of(&frames[5]);
    let cracked = Drawn::of(&frames[7]);
    assert!(!whole.is_floor(0.5, 2.0) && !whole.is_floor(1.5, 2.0) && whole.is_floor(1.5, -0.42));
    assert!(!cracked.is_floor(1.5, 2.0) && cracked.cell(1, 2) != whole.cell(1, 2));
    assert!(
        Drawn::gliding(&frames[1], 0.0).difference(&Drawn::of(&frames[0])) < 60,
        "it waits for the bite"
    );
    let crumbling = [0.2, 1.0].map(|glide| Drawn::gliding(&frames[14], glide).is_floor(1.0, 2.0));
    assert_eq!(crumbling, [false, true]);
    assert!(frames[15].statues.is_empty());
}

#[test]
fn only_a_lone_tint_is_drawn_as_a_plate() {
    let tint = |x| Mark::Cell { cell: Cell::new(x, 1), color: Color::parse("#d2b08440").unwrap() };
    let drawn = Drawn::of(&with_marks(&board(16, 10), [1, 3, 4].map(tint).into()));
    let colors = |x| drawn.cell(x, 1).into_iter().collect::<HashSet<_>>().len();
    assert!(colors(1) > 2 && colors(3) == 1 && drawn.at(1.0, 1.0) == drawn.at(3.0, 1.0));
}

#[test]
fn statues_are_forgotten_even_if_their_stones_were_not_solid_when_they_went() {
    let lua = "function on_tick()
      if game.tick() % 3 == 1 then
        for _, cell in ipairs(snake.body()) do items.add(cell.x, cell.y, { solid = true }) end
      end
      for _, id in ipairs(items.all()) do
        if game.tick() % 3 == 2 then items.set(id, { solid = false }) end
        if game.tick() % 3 == 0 then items.remove(id) end
      end
    end";
    let frames = played(scene("..>.......", "food: 0, wrap: true").with(lua), &".".repeat(31));
    assert_eq!((frames[1].statues.len(), frames[31].statues.len()), (1, 1));
}
