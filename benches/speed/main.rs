//! Each speed target beside its baseline, measured in the same run. The ratios come last.

mod baselines;
#[path = "../support/mod.rs"]
mod support;

use criterion::{Criterion, SamplingMode};
use moonsnake::{Replay, Status};
use std::hint::black_box;
use std::time::{Duration, Instant};
use support::{Studio, report};

const FOUR_CALLS: &str = "function on_tick(e)
  local x, y = snake.head()
  snake.add_score(board.is_free(x, y) and snake.length() or snake.length() % 2)
end";

struct Bench {
    criterion: Criterion,
    studio: Studio,
    /// The work, its time and its baseline's, their unit, and the most that their ratio may be.
    rows: Vec<(String, f64, f64, &'static str, f64)>,
}

impl Bench {
    /// The fastest sample of the times that `work` gives, in seconds, since a shared machine only
    /// ever adds to them. NaN if a filter left it out.
    fn sample(&mut self, name: &str, mut work: impl FnMut() -> Duration) -> f64 {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group("moonsnake");
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|count| {
                let total: Duration = (0..count).map(|_| work()).sum();
                samples.push(total.as_secs_f64() / count as f64);
                total
            });
        });
        group.finish();
        samples.into_iter().fold(f64::NAN, f64::min)
    }

    fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> f64 {
        self.sample(name, || timed(&mut work))
    }

    /// Reading the text is part of the work.
    fn verify(&mut self, name: &str, text: &str) -> f64 {
        self.time(name, || {
            assert_eq!(Replay::parse(text).unwrap().verify().unwrap().status, Status::Ok)
        })
    }

    fn note(
        &mut self,
        work: &str,
        (time, baseline): (f64, f64),
        (unit, per_second): (&'static str, f64),
        most: f64,
    ) {
        self.rows.push((work.into(), time * per_second, baseline * per_second, unit, most));
    }

    fn ticks(&mut self) {
        const TICKS: u32 = 3_000_000;
        let per_tick = ("ns", 1e9 / f64::from(TICKS));
        let text = self.studio.record(100, "length: 1", "", TICKS);
        let turns = baselines::turns(&text);
        let bare = self.time("bare snake", || baselines::bare_snake(black_box(100), &turns, TICKS));
        let small = self.verify("verify 100x100", &text);
        self.note("verify, 100 x 100 / a bare snake", (small, bare), per_tick, 6.0);
        let large = self.verify("verify 512x512", &self.studio.record(512, "length: 1", "", TICKS));
        self.note("verify, 512 x 512 / 100 x 100", (large, small), per_tick, 2.0);
        let long =
            self.verify("verify long snake", &self.studio.record(512, "length: 200000", "", TICKS));
        self.note("a 200,000-cell snake / a short one", (long, large), per_tick, 2.0);
        let short =
            self.verify("verify 1M ticks", &self.studio.record(100, "length: 1", "", 1_000_000));
        let longest =
            self.verify("verify 10M ticks", &self.studio.record(100, "length: 1", "", 10_000_000));
        self.note("verify, 10 million ticks / 1 million", (longest, short), ("ms", 1e3), 12.0);
    }

    fn against_plain_lua(&mut self, name: &str, source: &str, ticks: u32) -> (f64, f64) {
        self.studio.write("measured.lua", source);
        let text = self.studio.record(100, "length: 1", "--mod measured.lua", ticks);
        let plain = self
            .time(&format!("{name}, plain mlua"), || baselines::plain_lua(source, ticks).unwrap());
        (self.verify(name, &text), plain)
    }

    fn mods(&mut self) {
        let times = self.against_plain_lua("four calls", FOUR_CALLS, 200_000);
        self.note("a tick with four API calls / plain mlua", times, ("ns", 1e9 / 200_000.0), 1.5);
        for keys in [20, 1000, 10_000] {
            let walks = 100_000 / keys;
            let source = format!(
                "local t = {{}} for i = 1, {keys} do t['key' .. i * 7919 % 100003] = i end
                 function on_tick() for _ = 1, {walks} do for key, value in pairs(t) do end end end"
            );
            let times = self.against_plain_lua(&format!("pairs {keys}"), &source, 10);
            self.note(
                &format!("pairs over {keys} keys, a key / Lua's own"),
                times,
                ("ns", 1e3),
                12.0,
            );
        }
    }

    fn seeking(&mut self) {
        for ticks in [200_000, 2_000_000] {
            let text = self.studio.record(100, "length: 1", "--mod speed_up --mod combo", ticks);
            let simulating = self.verify(&format!("simulate {ticks}"), &text);
            let mut playback = Replay::parse(text).unwrap().play().unwrap();
            assert_eq!(playback.seek(ticks).unwrap(), ticks);
            let mut seek = |tick| {
                // From the far end, so that no nearby frame helps.
                playback.seek(if tick < ticks / 2 { ticks } else { 0 }).unwrap();
                timed(|| playback.seek(tick))
            };
            let best_of_three = |tick: &u32| (0..3).map(|_| seek(*tick)).min();
            let worst =
                (0..ticks).step_by(ticks as usize / 3001).max_by_key(best_of_three).unwrap();
            let seeking = self.sample(&format!("worst seek in {ticks}"), || seek(worst));
            self.note(
                &format!("the worst seek in {ticks} ticks / simulating"),
                (seeking, simulating),
                ("ms", 1e3),
                0.01,
            );
        }
    }

    fn drawing(&mut self) {
        let (from, mut to) = (vec![1u32; 1280 * 720], vec![0u32; 1280 * 720]);
        let copying =
            self.time("copy a frame", || black_box(&mut to).copy_from_slice(black_box(&from)));
        for (side, length) in [(30, 500), (100, 5000)] {
            let text = self.studio.record(side, &format!("length: {length}"), "", length);
            let mut playback = Replay::parse(text).unwrap().play().unwrap();
            playback.seek(length).unwrap();
            let mut glides = (1..=9).cycle().map(|tenths| tenths as f32 / 10.0);
            let drawing = self.time(&format!("draw {length}"), || {
                playback.draw(1280, 720, glides.next().unwrap())[0]
            });
            self.note(
                &format!("drawing a {length}-cell snake / a copy"),
                (drawing, copying),
                ("ms", 1e3),
                8.0,
            );
        }
    }

    fn cores(&mut self) {
        let text = self.studio.record(30, "length: 1", "--mod speed_up --mod combo", 500);
        for count in [200, 2000] {
            (0..count)
                .for_each(|number| _ = self.studio.write(&format!("many/{number}.replay"), &text));
            let [one, two] = ["1", "2"].map(|cores| {
                let mut command = self.studio.command("verify many");
                command.env("RAYON_NUM_THREADS", cores);
                self.time(&format!("{count} replays, {cores} at once"), || {
                    assert!(command.output().unwrap().status.success())
                })
            });
            self.note(
                &format!("verify {count} replays, two cores / one"),
                (two, one),
                ("ms", 1e3),
                1.0 / 1.6,
            );
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn main() {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let criterion = criterion.measurement_time(Duration::from_secs(3)).configure_from_args();
    let mut bench = Bench { criterion, studio: Studio::new(), rows: Vec::new() };
    bench.ticks();
    bench.mods();
    bench.seeking();
    bench.drawing();
    bench.cores();
    for (work, time, baseline, unit, most) in
        bench.rows.iter().filter(|row| (row.1 + row.2).is_finite())
    {
        report(work, *time, *baseline, unit, *most);
    }
}
