//! The replay viewer, with a real mouse and a real editor's saves.

use crate::harness::{App, Desktop, wait_until};
use crate::play::STEPWISE;

/// Records 1,000 ticks along a row, and shows them paused at the start.
fn watch(desktop: &Desktop) -> App<'_> {
    desktop.write("levels/steps.ron", &STEPWISE.replace("food: 0", "food: 0, wrap: true"));
    let record = ["run", "steps", "--ticks", "1000", "--record", "home/game.replay"];
    assert!(desktop.command(&record).output().unwrap().status.success());
    let app = desktop.launch(&["replay", "home/game.replay"]);
    wait_until("the replay", || {
        app.keys("Left Home");
        app.title().contains("(tick 0; verified)")
    });
    app
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_timeline_follows_a_click_and_a_drag() {
    let desktop = Desktop::new();
    let app = watch(&desktop);
    // The track runs from x = 80 to x = 1084.
    app.click((331, 622));
    app.wait_for_title("(tick 250;");
    app.drag((331, 622), (833, 300));
    app.wait_for_title("(tick 750;");
    app.keys("Left");
    app.wait_for_title("(tick 749;");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn taking_over_writes_a_new_file_and_leaves_the_original() {
    let desktop = Desktop::new();
    let mut app = watch(&desktop);
    let original = desktop.read("game.replay");
    app.keys("Right Right Right t");
    app.wait_for_title("Steps (paused)");
    app.keys("Down Left");
    wait_until("the new game", || desktop.verify("replays").contains("at tick 5"));
    app.signal(libc::SIGTERM);
    app.wait_for_exit();
    assert!(desktop.verify("replays").contains("ok; running at tick 5, score 1"));
    assert_eq!(desktop.read("game.replay"), original);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_edit_of_the_file_shows_at_the_same_tick() {
    let desktop = Desktop::new();
    let app = watch(&desktop);
    app.keys("Right Right Right");
    app.wait_for_title("(tick 3;");
    let (original, before) = (desktop.read("game.replay"), desktop.screenshot());
    desktop.write("game.replay", &original.replace("\n64 check", "\n1 down\n64 check"));
    app.wait_for_title("(tick 3; differs at tick 64)");
    wait_until("another picture", || desktop.screenshot() != before);
    desktop.write("game.replay", &original);
    wait_until("the first picture", || desktop.screenshot() == before);
}
