//! Drives every screen with random input, at several sizes, on a file system that sometimes fails.
//! Nothing may panic, and nothing that was saved may be lost.
//!
//! `MOONSNAKE_RANDOM_SEEDS=100..200` runs those seeds instead of the usual ones. A seed fixes the
//! random choices, but threads and the games' own luck can still vary from run to run.

mod input;
mod losses;
pub(super) mod starts;

use crate::render::Framebuffer;
use crate::screens::Route;
use crate::screens::testing::Driver;
use crate::store::{Faulty, Operation, WriteState};
use crate::ui::Device;
use input::Step;
use losses::Snapshot;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::time::Duration;

const USUAL_SEEDS: Range<u64> = 0..2;
const STEPS_FROM_EACH_START: usize = 30;
/// How many steps a failure prints.
const STEPS_SHOWN: usize = 40;
/// Screen sizes in CSS pixels, each with its density. Most are small, because drawing takes most of
/// the test's time.
const DISPLAYS: [((usize, usize), f32); 10] = [
    ((1280, 720), 1.0),
    ((640, 480), 1.0),
    ((390, 800), 1.0),
    ((320, 568), 1.5),
    ((800, 360), 1.0),
    ((333, 251), 2.0),
    ((200, 200), 3.0),
    ((1400, 90), 1.0),
    ((70, 900), 1.25),
    ((1, 1), 1.0),
];

type Random = Xoshiro256PlusPlus;

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(..choices.len())].clone()
}

/// The run for one seed. It visits every screen with the same user directory.
struct Run {
    random: Random,
    fs: Faulty,
    framebuffer: Framebuffer,
    /// What was done, and on which screen.
    log: Vec<String>,
    /// The type of each screen that was given input.
    reached: BTreeSet<String>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let fs = Faulty::default();
        Self {
            random: Random::seed_from_u64(seed),
            fs,
            framebuffer: Framebuffer::default(),
            log: Vec::new(),
            reached: BTreeSet::new(),
        }
    }

    fn visit_every_start(&mut self) {
        for (name, go_there) in starts::ALL {
            self.log.push(format!("Start at {name}"));
            starts::restore_files(&self.fs);
            let mut driver = Driver::with_store(self.fs.store(), |_| Route::Title);
            go_there(&mut driver);
            self.change_display(&mut driver);
            let mut before = Snapshot::of(&self.fs, &driver, None);
            for _ in 0..STEPS_FROM_EACH_START {
                let Some(screen) = driver.shell.screens().last() else { break };
                self.reached.extend(screen.type_name().rsplit("::").next().map(String::from));
                before = self.take_step(&mut driver, before);
            }
            self.fs.mend();
            self.fs.set_write_state(WriteState::Stored);
            self.log.push("Close the program".into());
            driver.shell.close();
            self.check(&driver, before, &Step::CloseWindow);
        }
    }

    fn take_step(&mut self, driver: &mut Driver, before: Snapshot) -> Snapshot {
        match self.random.random_range(0..30) {
            0 => self.change_display(driver),
            1..3 => self.change_faults(),
            _ => {}
        }
        let step = Step::random(&mut self.random, driver);
        self.log.push(format!("{step:?} on {:?}", driver.shell.title()));
        step.take(driver);
        let after_input = self.check(driver, before, &step);

        // A front end may deliver several events before it updates and draws.
        if self.random.random_ratio(1, 4) {
            return after_input;
        }
        let wait = Step::Wait(Duration::from_millis(pick(&mut self.random, &[0, 16, 120, 700])));
        wait.take(driver);
        if self.random.random_ratio(1, 2) {
            self.draw(driver);
        }
        self.check(driver, after_input, &wait)
    }

    /// Draws as a front end does, and checks that repainting only the changes gives the whole picture.
    fn draw(&mut self, driver: &mut Driver) {
        let (width, height) = (driver.canvas.width(), driver.canvas.height());
        self.framebuffer.draw(width, height, |canvas| driver.shell.draw(canvas));
        let whole = self.framebuffer.canvas().pixels_painted_plainly();
        assert!(self.framebuffer.image().pixels() == whole, "a change was not repainted");
    }

    fn check(&self, driver: &Driver, before: Snapshot, step: &Step) -> Snapshot {
        let after = Snapshot::of(&self.fs, driver, Some(&before));
        losses::assert_none(&before, step, &after);
        after
    }

    fn change_display(&mut self, driver: &mut Driver) {
        let (size, density) = pick(&mut self.random, &DISPLAYS);
        let device =
            Device { density, has_touch: self.random.random(), is_page: self.random.random() };
        self.log.push(format!("Show it at {size:?} on {device:?}"));
        driver.on(device, size);
    }

    fn change_faults(&mut self) {
        let mut luck = Random::seed_from_u64(self.random.random());
        self.fs.mend();
        self.fs.set_write_state(WriteState::Stored);
        let fault = match self.random.random_range(0..8) {
            0 => {
                self.fs.fill_up();
                "is full"
            }
            1 => {
                self.fs.fail_when(move |_, _| luck.random_ratio(1, 8));
                "fails now and then"
            }
            2 => {
                self.fs.fail_when(move |it, _| it != Operation::Read && luck.random_ratio(1, 2));
                "fails every other change"
            }
            3 => {
                self.fs.fail_when(|it, path| {
                    it != Operation::Read && path.starts_with("/home/levels")
                });
                "has read-only levels"
            }
            4 => {
                let state = pick(&mut self.random, &[WriteState::Queued, WriteState::Failing]);
                self.fs.set_write_state(state);
                "lags behind"
            }
            _ => "works",
        };
        self.log.push(format!("The file system {fault}"));
    }
}

fn seeds() -> Range<u64> {
    let Ok(given) = std::env::var("MOONSNAKE_RANDOM_SEEDS") else { return USUAL_SEEDS };
    let bounds = given.split_once("..");
    let range = bounds.and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.expect("MOONSNAKE_RANDOM_SEEDS is a range, such as 100..200")
}

/// Returns the name of each type under `folder` that implements `Screen`. They are read from the
/// source, so that a new screen fails this test until `starts.rs` can reach it.
fn screens_in(folder: &Path) -> BTreeSet<String> {
    let mut screens = BTreeSet::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|name| name == "tests" || name == "browser") {
            continue;
        }
        if path.is_dir() {
            screens.extend(screens_in(&path));
        } else if let Ok(source) = std::fs::read_to_string(&path) {
            let types = source.lines().filter_map(|line| line.strip_prefix("impl Screen for "));
            screens.extend(types.map(|rest| rest.trim_end_matches([' ', '{']).to_owned()));
        }
    }
    screens
}

#[test]
fn random_input_on_every_screen_loses_nothing() {
    let screens = screens_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/screens"));
    assert!(screens.contains("Editor"));
    for seed in seeds() {
        let mut run = Run::new(seed);
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| run.visit_every_start())) {
            let last_steps = run.log[run.log.len().saturating_sub(STEPS_SHOWN)..].join("\n");
            eprintln!("MOONSNAKE_RANDOM_SEEDS={seed}..{} failed after:\n{last_steps}", seed + 1);
            resume_unwind(panic);
        }
        let missed = Vec::from_iter(screens.difference(&run.reached));
        assert!(missed.is_empty(), "seed {seed} missed {missed:?}; add a start to starts.rs");
    }
}
