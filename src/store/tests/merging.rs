//! Merging two versions of the settings, the scores or the progress.

use super::{LEVEL, Scene, score};
use crate::store::profile::{from_bytes, merge_file, rename_replays};
use crate::store::{HallOfFame, HighScore, LeaderboardKey, Pace, Preferences, Progress};
use crate::text::Day;

const SCORES: &str = "home/scores.json";
const PROGRESS: &str = "home/progress.json";

/// Returns a `scores.json` with these entries in one table.
fn scores_file(entries: &[HighScore]) -> Vec<u8> {
    let scene = Scene::new();
    for entry in entries {
        let added =
            scene.store.profile.add_score(&scene.header(LEVEL), Pace::Normal, entry.clone());
        assert_eq!(added.problem, None);
    }
    scene.bytes(SCORES)
}

fn merge(name: &str, base: &[u8], ours: &[u8], theirs: &[u8]) -> Option<Vec<u8>> {
    let scene = Scene::new();
    merge_file(scene.store.files.home(), &scene.path(name), base, ours, theirs)
}

fn entries(bytes: &[u8]) -> Vec<HighScore> {
    let leaderboard_key = LeaderboardKey::of(&Scene::new().header(LEVEL), Pace::Normal);
    from_bytes::<HallOfFame>(bytes).unwrap().scores(&leaderboard_key)
}

fn merged_scores(base: &[HighScore], ours: &[HighScore], theirs: &[HighScore]) -> Vec<HighScore> {
    entries(&merge(SCORES, &scores_file(base), &scores_file(ours), &scores_file(theirs)).unwrap())
}

fn with_replay(points: i64, replay: &str) -> HighScore {
    HighScore { replay: Some(replay.into()), ..score(points) }
}

#[test]
fn scores_that_either_side_added_are_kept() {
    let merged = merged_scores(&[score(1)], &[score(1), score(2)], &[score(1), score(3)]);
    assert_eq!(merged, [score(3), score(2), score(1)]);
}

#[test]
fn scores_that_either_side_removed_stay_removed() {
    let base = [score(1), score(2), score(3)];
    assert_eq!(merged_scores(&base, &base[1..], &base[..2]), [score(2)]);
}

#[test]
fn one_side_may_rename_the_player_while_the_other_renames_the_replay() {
    let named = |replay| HighScore { player: "Io".into(), ..with_replay(1, replay) };
    let merged = merged_scores(&[with_replay(1, "a")], &[named("a")], &[with_replay(1, "b")]);
    assert_eq!(merged, [named("b")]);
}

#[test]
fn restoring_the_same_scores_twice_adds_nothing() {
    let backup = scores_file(&[score(2), score(2), with_replay(3, "a")]);
    let once = merge(SCORES, b"", &scores_file(&[score(1), score(3)]), &backup).unwrap();
    assert_eq!(entries(&once), [with_replay(3, "a"), score(2), score(2), score(1)]);
    assert_eq!(merge(SCORES, b"", &once, &backup), Some(once));
}

#[test]
fn progress_is_the_union_of_both_sides() {
    let side = |level: &str, day| {
        let scene = Scene::new();
        assert_eq!(
            [scene.store.profile.mark_won(level), scene.store.profile.mark_played(Day(day))],
            [None, None]
        );
        scene.bytes(PROGRESS)
    };
    let merged = merge(PROGRESS, b"", &side("box", 1), &side("saturn", 2)).unwrap();
    let progress: Progress = from_bytes(&merged).unwrap();
    let is_won = |level| progress.has_won(&Scene::new().store.loader.level_header(level).unwrap());
    assert_eq!(["box", "saturn", "whirlpool"].map(is_won), [true, true, false]);
    assert_eq!(progress.streak(Day(2)), 2);
}

#[test]
fn settings_merge_field_by_field() {
    let merged = merge("home/settings.json", b"", br#"{"volume": 5}"#, br#"{"sound": false}"#);
    let expected = Preferences { volume: 5, sound: false, ..Preferences::default() };
    assert_eq!(from_bytes(&merged.unwrap()), Some(expected));
}

#[test]
fn another_file_or_an_unreadable_side_is_not_merged() {
    assert_eq!(merge("home/other.json", b"", b"", b""), None);
    assert_eq!(merge(SCORES, b"", b"{", b""), None);
    assert_eq!(merge(SCORES, b"", b"", br#"{"version": 4, "tables": []}"#), None);
}

#[test]
fn replays_are_repointed_all_at_once() {
    let before = scores_file(&[with_replay(3, "a"), with_replay(2, "b"), with_replay(1, "z")]);
    let after = rename_replays(&before, &[("a", "b"), ("b", "c")]).unwrap();
    assert_eq!(entries(&after), [with_replay(3, "b"), with_replay(2, "c"), with_replay(1, "z")]);
}
