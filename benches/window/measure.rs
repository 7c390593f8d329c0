//! Measures CPU use when playing, idle and painting, the time from a save or an undo to the frame that
//! shows it, and memory growth over many reloads.

use crate::harness::{App, Desktop, HEIGHT, WIDTH, wait_until};
use crate::support::{Workspace, report};
use std::fs;
use std::hint::black_box;
use std::thread::sleep;
use std::time::{Duration, Instant};

const WATCHED: Duration = Duration::from_secs(5);
/// The longest that the file watcher waits for a burst of changes to end.
const DEBOUNCE: Duration = Duration::from_millis(20);
/// Five minutes at the usual 150 ms.
const TICKS: u32 = 2000;

pub fn all() {
    large_frames();
    let desktop = Desktop::new();
    painting(&desktop);
    idle(&desktop);
    undo_time(&desktop);
    for ticks in [TICKS, 10 * TICKS] {
        let app = game_at(&desktop, ticks);
        reload_time(&desktop);
        if ticks == TICKS {
            reload_growth(&desktop, &app);
        }
    }
}

/// Returns the percentage of one core that a process uses while `wait` runs.
fn processor_use(process: u32, wait: impl FnOnce()) -> f64 {
    // This clock also counts the threads that have ended.
    let used = || {
        let mut clock = 0;
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: each call writes only to the variable that it is given.
        unsafe {
            assert_eq!(libc::clock_getcpuclockid(process as i32, &mut clock), 0);
            libc::clock_gettime(clock, &mut time);
        }
        time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
    };
    let before = used();
    let start = Instant::now();
    wait();
    (used() - before) / start.elapsed().as_nanos() as f64 * 100.0
}

/// Compares all that a running game costs in each sixtieth of a second, which includes sending its
/// picture to the X server, with copying that picture once.
fn large_frames() {
    const SIZE: (usize, usize) = (2560, 1440);
    let desktop = Desktop::of_size(SIZE.0, SIZE.1);
    let (from, mut to) = (vec![1u32; SIZE.0 * SIZE.1], vec![0u32; SIZE.0 * SIZE.1]);
    let mut rows = vec![".".repeat(30); 20];
    rows[10] = format!("{:.<30}", "...............>");
    desktop.write("levels/lane.ron", &format!("(map: {rows:?}, wrap: true, length: 14, food: 3)"));

    let app = desktop.launch(&["play", "lane"]);
    let [width, height] = [SIZE.0, SIZE.1].map(|side| side.to_string());
    desktop.xdotool(&["windowmove", &app.window, "0", "0"]);
    desktop.xdotool(&["windowsize", "--sync", &app.window, &width, &height]);
    app.wait_for_title("(ready)");
    app.keys("Right");
    sleep(Duration::from_secs(1));
    let frame_ms = processor_use(app.id(), || sleep(WATCHED)) / 100.0 * 1000.0 / 60.0;
    assert!(!app.title().contains('('), "the game has stopped: {}", app.title());
    drop(app);

    let copy = |_| {
        let start = Instant::now();
        black_box(&mut to).copy_from_slice(black_box(&from));
        start.elapsed()
    };
    let copy_ms = median((0..301).map(copy).collect());
    report("a frame at 2560 x 1440 / a copy", frame_ms, copy_ms, "ms", 2.0);
}

fn idle(desktop: &Desktop) {
    let command = desktop.command(&[]);
    let (name, display) = command.get_envs().find(|(name, _)| *name == "DISPLAY").unwrap();
    // SAFETY: this process has no other thread.
    unsafe { std::env::set_var(name, display.unwrap()) };
    let options =
        minifb::WindowOptions { scale_mode: minifb::ScaleMode::UpperLeft, ..Default::default() };
    let mut window = minifb::Window::new("baseline", WIDTH, HEIGHT, options).unwrap();
    window.set_target_fps(60);
    let pixels = vec![0x203040; WIDTH * HEIGHT];
    let presenting = processor_use(std::process::id(), || {
        (0..60 * WATCHED.as_secs())
            .for_each(|_| window.update_with_buffer(&pixels, WIDTH, HEIGHT).unwrap());
    });
    drop(window);

    let screens = [
        ("paused", &["play", "lullaby"][..], "Right p", "(paused)"),
        ("in a still menu", &[], "Down Return", "Levels"),
    ];
    for (name, args, keys, title) in screens {
        let app = desktop.launch(args);
        sleep(Duration::from_millis(500));
        app.keys(keys);
        app.wait_for_title(title);
        sleep(Duration::from_secs(2));
        let used = processor_use(app.id(), || sleep(WATCHED));
        report(&format!("{name} / presenting at 60 Hz"), used, presenting, "%", 0.2);
    }
}

/// Compares painting in the editor with a running game. Both draw every frame, so their CPU shares
/// compare as their frame times do. The editor's share includes ending and saving each stroke.
fn painting(desktop: &Desktop) {
    let mut rows = vec!["......#.".repeat(64); 512];
    rows[256] = format!("{:.<512}", "..>");
    desktop.write("levels/vast.ron", &format!("(map: {rows:#?}, wrap: true, food: 0)"));
    let game = desktop.launch(&["play", "vast"]);
    game.wait_for_title("(ready)");
    game.keys("Right");
    let playing = processor_use(game.id(), || sleep(WATCHED));
    drop(game);

    let editor = desktop.launch(&["edit", "vast"]);
    for (view, keys) in
        [("whole", "1"), ("zoomed in", "3 equal equal equal equal equal equal equal")]
    {
        editor.keys(keys);
        // Eight strokes of half a second, with two moves to a frame.
        let stroke = |row: usize| {
            let place =
                |step: usize| format!("mousemove {} {}", 500 + 8 * step, 130 + 55 * row + step % 9);
            let moves: String = (1..60).map(|step| place(step) + " sleep 0.008 ").collect();
            format!("{} mousedown 1 {moves} mouseup 1 ", place(0))
        };
        let script: String = (0..8).map(stroke).collect();
        let words: Vec<&str> = script.split_whitespace().collect();
        let before = desktop.read("levels/vast.ron");
        let used = processor_use(editor.id(), || _ = desktop.xdotool(&words));
        wait_until("the strokes to be saved", || desktop.read("levels/vast.ron") != before);
        report(&format!("painting 512 x 512, {view} / playing it"), used, playing, "%", 2.0);
    }
}

fn painting_mod(color: u32) -> String {
    format!(
        "function on_tick() snake.add_score(snake.length()) end\nfunction on_draw() draw.cell(15, 15, '#{color:06x}') end"
    )
}

/// Starts a bot's game with three mods, and pauses it after about `ticks` ticks.
fn game_at(desktop: &Desktop, ticks: u32) -> App<'_> {
    let row = format!("\"{}\",", ".".repeat(30));
    desktop.write(
        "levels/timed.ron",
        &format!("(map: [{}{}], interval_ms: 10)", row.replacen('.', ">", 1), row.repeat(29)),
    );
    desktop.write("scripts/cycle.lua", include_str!("../support/cycle.lua"));
    desktop.write("scripts/paint.lua", &painting_mod(0));
    let options = "play timed --bot cycle --mod combo --mod lives --mod paint --pace fast --record home/game.replay";
    let app = desktop.launch(&options.split(' ').collect::<Vec<_>>());
    // Wait in steps, since one long wait would exceed the harness's timeout.
    for tick in (1000..=ticks).step_by(1000) {
        wait_until("the game", || desktop.read("game.replay").contains(&format!("\n{tick} check")));
    }
    app.keys("p");
    app.wait_for_title("(paused)");
    app
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// Saves the mod with a new colour, and returns the time until the screen shows it.
fn reload(desktop: &Desktop, color: u32, pixel: (usize, usize)) -> Duration {
    desktop.write("scripts/paint.lua", &painting_mod(color));
    await_pixel(desktop, pixel, color, Instant::now())
}

fn await_pixel(desktop: &Desktop, pixel: (usize, usize), color: u32, since: Instant) -> Duration {
    while desktop.pixel(pixel) != color {
        assert!(since.elapsed() < WATCHED, "the picture never changed");
        sleep(Duration::from_micros(300));
    }
    since.elapsed()
}

/// Returns the pixel at the centre of the cell that the mod paints.
fn painted_pixel(desktop: &Desktop) -> (usize, usize) {
    const COLOR: u32 = 0xff00ff;
    desktop.write("scripts/paint.lua", &painting_mod(COLOR));
    middle_of(desktop, COLOR)
}

fn middle_of(desktop: &Desktop, color: u32) -> (usize, usize) {
    wait_until("the painted cell", || desktop.screenshot().count(color) > 0);
    let picture = desktop.screenshot();
    let pixels = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let painted: Vec<_> = pixels.filter(|&(x, y)| picture.pixel(x, y) == color).collect();
    painted[painted.len() / 2]
}

/// Returns the time of one headless run of a replay, in milliseconds.
fn run_time(replay: &str) -> f64 {
    let workspace = Workspace::new();
    workspace.write("game.replay", replay);
    let run = |_| {
        let start = Instant::now();
        assert!(workspace.command("verify game.replay").output().unwrap().status.success());
        start.elapsed()
    };
    median((0..41).map(run).collect())
}

/// Times an undo. A plain move is timed too, as the baseline cost of sending a key and showing a
/// frame.
fn undo_time(desktop: &Desktop) {
    const COLORS: [u32; 2] = [0xff00ff, 0x00ffff];
    let level = r#"(map: ["......", "..>..."], wrap: true, food: 0, turn_based: true)"#;
    desktop.write("levels/steps.ron", level);
    desktop.write(
        "scripts/paint.lua",
        "function on_draw() draw.cell(0, 0, game.tick() % 2 == 0 and '#ff00ff' or '#00ffff') end",
    );
    let options = "play steps --mod combo --mod lives --mod paint --record home/game.replay";
    let app = desktop.launch(&options.split(' ').collect::<Vec<_>>());
    app.wait_for_title("(ready)");
    let pixel = middle_of(desktop, COLORS[0]);
    (0..20).for_each(|_| app.keys(&["Right"; 50].join(" ")));
    wait_until("the moves", || desktop.read("game.replay").contains("\n1000 right"));
    let time = |key, color| {
        sleep(Duration::from_millis(200));
        let start = Instant::now();
        app.keys(key);
        await_pixel(desktop, pixel, color, start)
    };
    let (undos, moves) = (0..41).map(|_| (time("z", COLORS[1]), time("Right", COLORS[0]))).unzip();
    app.keys("Escape Escape");
    wait_until("the end", || desktop.read("game.replay").contains("\n1000 end"));
    let baseline = median(moves) + run_time(&desktop.read("game.replay"));
    report("undo at move 1,000 / one move + run", median(undos), baseline, "ms", 1.5);
}

fn reload_time(desktop: &Desktop) {
    let pixel = painted_pixel(desktop);
    let pause = |number: u32| sleep(Duration::from_millis(150 + u64::from(number) % 17));
    let reloads = (1..=41)
        .inspect(|&number| pause(number))
        .map(|color| reload(desktop, color, pixel))
        .collect();
    pause(0);
    let text = desktop.read("game.replay");
    let tick = text.lines().last().and_then(|line| line.split(' ').next()).unwrap();
    report(
        &format!("save to picture at tick {tick} / debounce + run"),
        median(reloads),
        DEBOUNCE.as_secs_f64() * 1e3 + run_time(&text),
        "ms",
        1.5,
    );
}

fn reload_growth(desktop: &Desktop, app: &App) {
    let pixel = painted_pixel(desktop);
    let resident_after = |colors: std::ops::Range<u32>| {
        colors.for_each(|color| _ = reload(desktop, color, pixel));
        sleep(Duration::from_millis(300));
        let pages = fs::read_to_string(format!("/proc/{}/statm", app.id())).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap() * 4096.0 / 1e6
    };
    let before = resident_after(100..200);
    report(
        "memory after 1,000 more reloads / before",
        resident_after(200..1200),
        before,
        "MB",
        1.05,
    );
}
