//! The replay viewer, with a real mouse and a real editor's saves.

use crate::harness::{App, Desktop, wait_for, wait_until};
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
fn an_edit_of_the_file_shows_at_the_same_tick() {
    let desktop = Desktop::new();
    let app = watch(&desktop);
    app.keys("Right Right Right");
    app.wait_for_title("(tick 3;");
    let original = desktop.read("game.replay");
    let before = desktop.screenshot();
    desktop.write("game.replay", &original.replace("\n64 check", "\n1 down\n64 check"));
    app.wait_for_title("(tick 3; differs at tick 64)");
    wait_until("another picture", || desktop.screenshot() != before);
    desktop.write("game.replay", &original);
    wait_until("the first picture", || desktop.screenshot() == before);
}

const DARK_FLOOR: u32 = 0x1e2650;
/// A replay so slow to render that its GIF would take hours.
const SLOW: &str = r#"moonsnake replay 1
(rules: 1, seed: 0, players: 1, level: (map: ["..>..."], wrap: true, food: 0),
 mods: [Mod(name: "slow", source: "function on_tick() for i = 1, 1000000 do end end")])
10000000 action
"#;

fn export_slowly(desktop: &Desktop) -> App<'_> {
    desktop.write("slow.replay", SLOW);
    let app = desktop.launch(&["replay", "home/slow.replay"]);
    wait_until("the board", || desktop.screenshot().count(DARK_FLOOR) > 1000);
    app.keys("e Escape");
    app.wait_for_title("Wait for the GIF?");
    app
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn closing_the_window_during_a_gif_asks_in_a_new_one() {
    let desktop = Desktop::new();
    let mut app = export_slowly(&desktop);
    app.keys("Escape");
    app.wait_for_title("Replay slow");
    app.close();
    app.window = wait_for("the question", || {
        let found = desktop.xdotool(&["search", "--onlyvisible", "--name", "Wait for the GIF"]);
        Some(found).filter(|found| !found.is_empty())
    });
    app.focus();
    app.keys("BackSpace");
    assert_eq!((app.wait_for_exit().code(), app.output()), (Some(0), String::new()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_or_closing_at_the_question_cancels_a_gif_and_says_so() {
    let desktop = Desktop::new();
    for stop in [|app: &App| app.signal(libc::SIGTERM), |app: &App| app.close()] {
        let mut app = export_slowly(&desktop);
        stop(&app);
        assert!(app.wait_for_exit().success());
        assert!(app.output().contains("the GIF of slow was cancelled"), "{}", app.output());
    }
}
