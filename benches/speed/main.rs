//! Measures each speed target against its baseline. The two take turns, so that a machine whose
//! speed drifts slows both alike. The ratios are printed at the end.

mod baselines;
#[path = "../support/mod.rs"]
mod support;
mod viewer;

use criterion::{Criterion, SamplingMode};
use moonsnake::{Playback, Replay, Status};
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use support::{Workspace, report};
use viewer::Viewer;

const TICKS: u32 = 3_000_000;
/// With this argument, the benchmark only plays the bare snake, so that it can be timed as a process.
const BARE_SNAKE: &str = "--bare-snake";
const STAIRS: &str = "function steer() return game.tick() % 2 == 0 and 'down' or 'right' end";
const FOUR_CALLS: &str = "function on_tick(e)
  local x, y = snake.head()
  snake.add_score(board.is_free(x, y) and snake.length() or snake.length() % 2)
end";

/// Keeps a few variables, which change when the snake eats.
const TALLY: &str = "local ticks, apples = 0, {}
function on_tick() ticks = ticks + 1 end
function on_eat() apples[#apples + 1] = ticks; eaten = #apples end";

/// Does the work of `--watch ticks//1000` as a mod. A watch that is more than a variable is a call
/// into Lua in every tick, as this is.
const WATCH_BY_HAND: &str = "local last
function on_tick()
  local value = game.tick() // 1000
  if value ~= last then last = value; print(value) end
end";

const SPRITES: &str = "mod = { sprites = { wisp = {
  rows = { '..bbbb..', '.bbbbbb.', 'bwwbbwwb', 'bwkbbwkb', 'bbbbbbbb', 'bbbbbbbb', 'bbbbbbbb', 'b.b..b.b' },
  palette = { b = 'teal', w = 'white', k = '#102040' },
} } }
function on_draw()
  for i = 1, 500 do
    draw.sprite((i * 7 + game.tick()) % 30, i % 29, 'wisp', { id = i })
  end
end";

const TILES_AND_ANIMATION: &str = "mod = { sprites = {} }
for i, name in ipairs({ 'floor', 'wall', 'a', 'b', 'c', 'd' }) do
  mod.sprites[name] = { image = 'sheet.png', y = 16 * i, w = 16, h = 16, frames = 4, fps = 12 }
end
board.set_look({ floor = 'floor', wall = 'wall' })
for x = 5, 25 do board.set_wall(x, 20, true) end
function on_draw()
  for i = 1, 200 do
    draw.sprite((i * 7 + game.tick()) % 30, i % 29, ('abcd'):sub(i % 4 + 1, i % 4 + 1), { id = i })
  end
end";

/// A unit's name, and the factor that converts the seconds of one whole run into it.
type Unit = (&'static str, f64);
const MS: Unit = ("ms", 1e3);

fn ns_each(count: u32) -> Unit {
    ("ns", 1e9 / f64::from(count))
}

struct Bench {
    criterion: Criterion,
    workspace: Workspace,
    reports: Vec<Box<dyn FnOnce()>>,
}

impl Bench {
    /// Reports the pair of samples with the median ratio, which should be at most `most`.
    fn compare(
        &mut self,
        (name, most, (unit, scale)): (&str, f64, Unit),
        mut work: impl FnMut() -> Duration,
        mut baseline: impl FnMut() -> Duration,
    ) {
        let mut pairs = Vec::new();
        let mut group = self.criterion.benchmark_group("moonsnake");
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|count| {
                let base: Duration = (0..count).map(|_| baseline()).sum();
                let total: Duration = (0..count).map(|_| work()).sum();
                pairs.push([total, base].map(|time| time.as_secs_f64() * scale / count as f64));
                total
            });
        });
        group.finish();
        pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        if let Some(&[time, base]) = pairs.get(pairs.len() / 2) {
            let name = name.to_owned();
            self.reports.push(Box::new(move || report(&name, time, base, unit, most)));
        }
    }

    /// Returns a function that runs the binary, and times the whole process.
    fn process(&self, line: &str) -> impl FnMut() -> Duration + use<> {
        let mut command = self.workspace.command(line);
        move || timed(|| assert!(command.output().unwrap().status.success()))
    }

    /// Measures `verify` on whole games, each with a mod that does nothing.
    fn games(&mut self) {
        let bare_process = || {
            let mut command = Command::new(std::env::current_exe().unwrap());
            timed(|| assert!(command.arg(BARE_SNAKE).output().unwrap().status.success()))
        };
        self.workspace.write("idle.lua", "function on_eat() end");
        self.workspace.record(100, "length: 1", "--mod idle.lua", TICKS);
        let target = ("verify, the cycle / a bare snake", 10.0, ns_each(TICKS));
        self.compare(target, self.process("verify game.replay"), bare_process);

        self.workspace.write("stairs.lua", STAIRS);
        let level = self.workspace.level(100, "length: 1, wrap: true");
        self.workspace.play(&format!("{level} --bot stairs.lua --mod idle.lua --ticks {TICKS}"));
        let target = ("verify, a turn a tick / a bare snake", 20.0, ns_each(TICKS));
        self.compare(target, self.process("verify game.replay"), bare_process);

        // This game is over in about the time that a process takes to start, so neither side gets one.
        let filled = self.workspace.play("open30 --bot filler --mod idle.lua");
        let ticks = Replay::parse(&*filled).unwrap().verify().unwrap().ticks;
        let target = ("verify, filler's game / a bare snake", 20.0, ns_each(ticks));
        let bare = || timed(|| baselines::bare_snake(black_box(100), ticks));
        self.compare(target, || verify(&filled), bare);
    }

    fn ticks(&mut self) {
        let record = |side, length, ticks| {
            self.workspace.record(side, &format!("length: {length}"), "", ticks)
        };
        let [small, large, long] =
            [(100, 1), (512, 1), (512, 200_000)].map(|(side, length)| record(side, length, TICKS));
        let [million, ten_million] = [1_000_000, 10_000_000].map(|ticks| record(100, 1, ticks));
        let tick = ns_each(TICKS);
        self.compare(
            ("verify, 512 x 512 / 100 x 100", 2.0, tick),
            || verify(&large),
            || verify(&small),
        );
        self.compare(
            ("a 200,000-cell snake / a short one", 2.0, tick),
            || verify(&long),
            || verify(&large),
        );
        self.compare(
            ("10 million ticks / 1 million", 12.0, MS),
            || verify(&ten_million),
            || verify(&million),
        );
    }

    fn against_plain_lua(&mut self, target: (&str, f64, Unit), source: &str, ticks: u32) {
        self.workspace.write("measured.lua", source);
        let text = self.workspace.record(100, "length: 1", "--mod measured.lua", ticks);
        self.compare(
            target,
            || verify(&text),
            || timed(|| baselines::plain_lua(source, ticks).unwrap()),
        );
    }

    fn mods(&mut self) {
        let target = ("a tick with four API calls / plain mlua", 1.5, ns_each(200_000));
        self.against_plain_lua(target, FOUR_CALLS, 200_000);
        let walk = |keys: u32, key: &str| {
            let walks = 100_000 / keys;
            format!(
                "local t = {{}} for i = 1, {keys} do t[{key}] = i end
                 function on_tick() for _ = 1, {walks} do for key, value in pairs(t) do end end end"
            )
        };
        let text = "'key' .. i * 7919 % 100003";
        for keys in [20, 1000, 10_000] {
            let name = format!("pairs over {keys} keys, a key / Lua's own");
            self.against_plain_lua((&name, 12.0, ns_each(1_000_000)), &walk(keys, text), 10);
        }
        let target = ("pairs over 1000 objects, a key / Lua's own", 12.0, ns_each(1_000_000));
        self.against_plain_lua(target, &walk(1000, "{}"), 10);
    }

    fn seeking(&mut self) {
        for ticks in [200_000, 2_000_000] {
            let text = self.workspace.record(100, "length: 1", "--mod speed_up --mod combo", ticks);
            let mut playback = Replay::parse(&*text).unwrap().play().unwrap();
            assert_eq!(playback.seek(ticks).unwrap(), ticks);
            let mut seek = |tick| {
                // Start from the far end, so that no nearby frame shortens the seek.
                playback.seek(if tick < ticks / 2 { ticks } else { 0 }).unwrap();
                timed(|| playback.seek(tick))
            };
            let best_of_three = |tick: &u32| (0..3).map(|_| seek(*tick)).min();
            let worst =
                (0..ticks).step_by(ticks as usize / 3001).max_by_key(best_of_three).unwrap();
            let name = format!("the worst seek in {ticks} ticks / simulating");
            self.compare((&name, 0.01, MS), || seek(worst), || verify(&text));
        }
    }

    /// Measures `inspect` and a step of the viewer's debugger, against `verify` as a whole process.
    fn debugging(&mut self) {
        const TICKS: u32 = 1_000_000;
        self.workspace.write("tally.lua", TALLY);
        self.workspace.write("by_hand.lua", WATCH_BY_HAND);
        let by_hand =
            self.workspace.record(100, "length: 1", "--mod tally.lua --mod by_hand.lua", TICKS);
        self.workspace.write("by_hand.replay", by_hand);
        self.workspace.record(100, "length: 1", "--mod tally.lua", TICKS);
        for (name, most, flags, baseline) in [
            ("variables at the last tick / verify", 1.2, "", "game"),
            ("watching a variable / verify", 2.0, "--watch eaten", "game"),
            ("watching an expression / a mod that does so", 1.5, "--watch ticks//1000", "by_hand"),
        ] {
            let inspect = self.process(&format!("inspect game.replay {flags}"));
            let verify = self.process(&format!("verify {baseline}.replay"));
            self.compare((name, most, ns_each(TICKS)), inspect, verify);
        }

        let [space, home, page_down, f3, right] = [" ", "\x1b[H", "\x1b[6~", "\x1bOR", "\x1b[C"];
        let mut viewer = Viewer::start(&self.workspace.command("replay game.replay --terminal"));
        let mut tick = TICKS / 2;
        viewer.press("", "Verified");
        viewer.press(&[space, home, &page_down.repeat(5), f3].concat(), &format!("ticks = {tick}"));
        let step = || {
            tick += 1;
            timed(|| viewer.press(right, &format!("ticks = {tick}")))
        };
        let target = ("a step forward in the debugger / verify", 0.01, MS);
        self.compare(target, step, self.process("verify game.replay"));
    }

    fn drawing(&mut self) {
        let (from, mut to) = (vec![1u32; 1280 * 720], vec![0u32; 1280 * 720]);
        for (side, length) in [(30, 500), (100, 5000)] {
            let text = self.workspace.record(side, &format!("length: {length}"), "", length);
            let mut playback = Replay::parse(text).unwrap().play().unwrap();
            playback.seek(length).unwrap();
            let mut copy = || timed(|| black_box(&mut to).copy_from_slice(black_box(&from)));
            let mut glides = (1..=9).cycle().map(|tenths| tenths as f32 / 10.0);
            let draw = || timed(|| playback.draw(1280, 720, glides.next().unwrap())[0]);
            let name = format!("drawing a {length}-cell snake / a copy");
            self.compare((&name, 8.0, MS), draw, &mut copy);
            let name = format!("drawing a {length}-cell snake whole / a copy");
            self.compare((&name, 8.0, MS), whole_frames(playback), copy);
        }
    }

    fn sprites(&mut self) {
        self.workspace.write("sprites.lua", SPRITES);
        self.against_plain_frame(("drawing 500 sprites / none", 2.0, MS), "--mod sprites.lua");
    }

    fn sheets(&mut self) {
        self.workspace.write("art/sheet.png", sheet());
        self.workspace.write("art/init.lua", TILES_AND_ANIMATION);
        let target = ("sheet: tiles and 200 animated sprites / none", 1.5, MS);
        self.against_plain_frame(target, "--mod art/");

        let [many, one] = [1000, 1].map(|count| {
            let lua = format!(
                "mod = {{ sprites = {{}} }}
                 for i = 1, {count} do
                   mod.sprites['s' .. i] = {{ image = 'sheet.png', x = i, y = i, w = 16, h = 16 }}
                 end"
            );
            self.workspace.write("art/init.lua", lua);
            let replay = Replay::parse(self.workspace.record(30, "length: 1", "--mod art/", 1));
            let replay = replay.unwrap();
            move || timed(|| replay.play().unwrap())
        });
        self.compare(("sheet: loading 1,000 sprites / one", 1.5, MS), many, one);
    }

    /// Compares a whole 720p frame of a game that has these options with one of the plain game.
    fn against_plain_frame(&mut self, target: (&str, f64, Unit), options: &str) {
        let [with, without] = [options, ""].map(|options| {
            let text = self.workspace.record(30, "length: 10", options, 20);
            let mut playback = Replay::parse(text).unwrap().play().unwrap();
            playback.seek(20).unwrap();
            whole_frames(playback)
        });
        self.compare(target, with, without);
    }

    fn cores(&mut self) {
        let text = self.workspace.record(30, "length: 1", "--mod speed_up --mod combo", 500);
        for count in [200, 2000] {
            (0..count).for_each(|number| {
                _ = self.workspace.write(&format!("many/{number}.replay"), &text)
            });
            let [one, two] = ["1", "2"].map(|cores| {
                let mut command = self.workspace.command("verify many");
                command.env("RAYON_NUM_THREADS", cores);
                move || timed(|| assert!(command.output().unwrap().status.success()))
            });
            self.compare(
                (&format!("verify {count} replays, two cores / one"), 1.0 / 1.6, MS),
                two,
                one,
            );
        }
    }
}

/// Times frames whose width changes by a pixel, as while a window is resized, so that each is painted
/// whole.
fn whole_frames(mut playback: Playback) -> impl FnMut() -> Duration {
    let mut frames = (1..=10).cycle();
    move || {
        let frame = frames.next().unwrap();
        timed(|| playback.draw(1280 - frame % 2, 720, f32::from(frame) / 11.0)[0])
    }
}

/// Returns a PNG of the largest size, in squares of 16 pixels. The squares of the first three rows are
/// opaque, and each of the others holds a disc.
fn sheet() -> Vec<u8> {
    const SIDE: i32 = 2048;
    let pixel = |at: i32| {
        let (x, y) = (at % SIDE, at / SIDE);
        let is_opaque = y < 48 || (x % 16 - 8).pow(2) + (y % 16 - 8).pow(2) < 50;
        [(x * 5) as u8, (y * 3) as u8, (x ^ y) as u8 & 0xf0, if is_opaque { 255 } else { 0 }]
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = Vec::from_iter((0..SIDE * SIDE).flat_map(pixel));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Times the parsing and verifying of a replay.
fn verify(text: &str) -> Duration {
    timed(|| assert_eq!(Replay::parse(text).unwrap().verify().unwrap().status, Status::Ok))
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn main() {
    if std::env::args().any(|argument| argument == BARE_SNAKE) {
        return println!("{}", baselines::bare_snake(black_box(100), TICKS));
    }
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let mut bench = Bench { criterion, workspace: Workspace::new(), reports: Vec::new() };
    bench.games();
    bench.ticks();
    bench.mods();
    bench.seeking();
    bench.debugging();
    bench.drawing();
    bench.sprites();
    bench.sheets();
    bench.cores();
    bench.reports.into_iter().for_each(|report| report());
}
