//! What the targets in `.fuzz/` call. Each panics if a reader breaks one of its promises.

use crate::level::{self, Level};
use crate::replay;
use crate::store::Packed;
use crate::text::{self, Problem, Source, printable_lines};

/// Reads and checks a level, and reads back what is written for it.
pub fn level(bytes: &[u8]) {
    let read = || {
        let source = source(bytes, "a.ron");
        let draft = level::draft(&source)?;
        level::lint(&draft.level, &source).iter().chain(&draft.faults).for_each(show);
        for name in draft.level.mods.iter().chain(draft.level.settings.keys()) {
            show(&level::locate(&source, name, Problem::error(name)));
        }
        draft.finish()
    };
    read().map_or_else(|problem| show(&problem), assert_reads_back);
}

/// Reads a replay, and reads back what is written for it.
pub fn replay(bytes: &[u8]) {
    match replay::parse(&text::decode_cut(bytes, "a").0, "a") {
        Ok(read) => assert_eq!(replay::parse(&read.to_text(), "a"), Ok(read)),
        Err(problem) => show(&problem),
    }
}

/// Reads a pack, and reads back what is written for it.
pub fn pack(bytes: &[u8]) {
    match Packed::read(bytes, "a") {
        Ok(read) => assert_eq!(Packed::parse(&read.to_text()), Ok(read)),
        Err(problem) => show(&problem),
    }
}

/// Imports a file under each known ending, and reads back what is written for it.
pub fn import(bytes: &[u8]) {
    for file in ["a.gnl", "a.nsnake"] {
        match level::import(&source(bytes, file)) {
            Ok(imported) => {
                imported.warnings.iter().for_each(show);
                assert_reads_back(imported.level);
            }
            Err(problem) => show(&problem),
        }
    }
}

fn source(bytes: &[u8], file: &str) -> Source {
    let (text, warning) = text::decode(bytes, file);
    warning.iter().for_each(show);
    Source::new("a", file, &text)
}

fn assert_reads_back(read: Level) {
    assert_eq!(level::parse(&Source::new("a", "a.ron", &read.to_ron())), Ok(read));
}

fn show(problem: &Problem) {
    let report = problem.report(false);
    assert_eq!(printable_lines(&report), report);
}
