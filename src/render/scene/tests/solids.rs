use super::*;

#[test]
fn stones_laid_along_a_snake_join_up_and_others_do_not() {
    let row = "function on_start() for x = 1, 3 do items.add(x, 0, { kind = 'rock', solid = true }) end end";
    let statue = include_str!("../../../../scripts/statue.lua");
    let game = scene(&format!("{0}/{0}/{1:.<20}", ".".repeat(20), "..>*"), "food: 0");
    let frames = played(game.with(statue).with(row).set("a.lifetime", "14"), &".".repeat(15));
    let (whole, cracked) = (Shot::of(&frames[5]), Shot::of(&frames[7]));
    assert!(!whole.is_floor(0.5, 2.0) && !whole.is_floor(1.5, 2.0) && whole.is_floor(1.5, -0.42));
    assert!(!cracked.is_floor(1.5, 2.0) && cracked.cell(1, 2) != whole.cell(1, 2));
    assert!(
        Shot::gliding(&frames[1], 0.0).difference(&Shot::of(&frames[0])) < 60,
        "it waits for the bite"
    );
    let crumbling = [0.2, 1.0].map(|glide| Shot::gliding(&frames[14], glide).is_floor(1.0, 2.0));
    assert_eq!(crumbling, [false, true]);
    assert!(frames[15].statues.is_empty());
}

#[test]
fn a_lone_tint_is_a_plate_and_tints_side_by_side_are_flat() {
    let tint = |x| Mark::Cell { cell: Cell::new(x, 1), color: Color::parse("#d2b08440").unwrap() };
    let shot = Shot::of(&with_marks(&board(16, 10), [1, 3, 4].map(tint).into()));
    let colors = |x| shot.cell(x, 1).into_iter().collect::<HashSet<_>>().len();
    assert!(colors(1) > 2 && colors(3) == 1 && shot.at(1.0, 1.0) == shot.at(3.0, 1.0));
}
