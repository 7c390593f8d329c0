//! Records games with the binary for the benchmarks to measure, and prints the ratios.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// Steers round a cycle that covers an open square board, and needs an even side.
const CYCLE_BOT: &str = include_str!("cycle.lua");

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        workspace.write("cycle.lua", CYCLE_BOT);
        workspace
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonsnake"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("MOONSNAKE_HOME", self.0.path());
        command
    }

    /// Writes an open square level, and returns its path.
    pub fn level(&self, side: usize, fields: &str) -> &'static str {
        let mut rows = vec![".".repeat(side); side];
        rows[0].replace_range(..1, ">");
        self.write("level.ron", format!("(map: {rows:?}, {fields})"));
        "level.ron"
    }

    /// Records `ticks` ticks on the cycle.
    pub fn record(&self, side: usize, fields: &str, options: &str, ticks: u32) -> String {
        self.play(&format!(
            "{} --bot cycle.lua --ticks {ticks} {options}",
            self.level(side, fields)
        ))
    }

    /// Records a game as `game.replay`, and returns the file's text. The game must not be lost.
    pub fn play(&self, game: &str) -> String {
        let output = self.command(&format!("run {game} --record game.replay")).output().unwrap();
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let result = printed.lines().last().unwrap_or_default();
        assert!(result.starts_with("running") || result.starts_with("won"), "{errors}{result}");
        fs::read_to_string(self.0.path().join("game.replay")).unwrap()
    }
}

/// Prints one line of results, and whether it meets its target.
pub fn report(work: &str, measured: f64, baseline: f64, unit: &str, most: f64) {
    let ratio = measured / baseline;
    let verdict = if ratio <= most { "met" } else { "MISSED" };
    println!(
        "{work:<46} {measured:>10.2} / {baseline:>10.2} {unit:<3} = {ratio:>8.5}  (at most {most:.3}: {verdict})"
    );
}
