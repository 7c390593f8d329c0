//! Builds the viewer's texts: the time, the result, the verdict and the playback bar.

use super::clip::Clip;
use super::playhead::{PlayState, Playhead};
use crate::engine::{Input, Outcome};
use crate::level::Measure;
use crate::render::ResultText;
use crate::replay::{Header, Pace};
use crate::runner::Status;
use crate::screens::describe;
use crate::screens::stage::{PlaybackBar, QuestionView, Tone};
use crate::text::{counted, seconds};

const INPUTS_SHOWN: usize = 5;

pub fn playback_bar<'a>(
    playhead: &'a Playhead,
    changes: &'a [u32],
    clip: Option<Clip>,
) -> PlaybackBar<'a> {
    let session = &playhead.session;
    let tick = playhead.tick();
    let presses = &playhead.log.presses;
    let pressed = presses.count_until(tick);
    let way = if playhead.state == PlayState::Rewinding { "rewinding " } else { "" };
    PlaybackBar {
        tick,
        loaded: session.last_tick(),
        length: playhead.length(),
        clip: clip.map(|clip| (clip.start, clip.end)),
        time: time(playhead),
        is_playing: playhead.is_animating(),
        speed: format!("{way}{}x", playhead.speed()),
        markers: session.markers(),
        changes,
        presses: presses.range(pressed.saturating_sub(INPUTS_SHOWN)..pressed).collect(),
        verdict: verdict(playhead),
        about: about(session.header()),
    }
}

fn time(playhead: &Playhead) -> String {
    if playhead.session.header().level.turn_based {
        return format!("{} of {}", playhead.tick(), counted(playhead.length().into(), "move"));
    }
    let now = seconds(playhead.session.frame().map_or(0, |frame| frame.time_ms));
    // A replay of format 1 does not say how long it takes.
    let whole =
        playhead.log.final_scores.last().map(|tally| format!(" of {}", seconds(tally.time_ms)));
    format!("{now:>6}{}", whole.unwrap_or_default())
}

/// At the last tick of a finished game, returns a caption with the result to beat.
pub fn result(playhead: &Playhead) -> Option<String> {
    let header = playhead.session.header();
    let frame = playhead.session.frame()?;
    let is_finished = matches!(frame.ending.outcome, Outcome::Won | Outcome::Lost);
    if !is_finished {
        return None;
    }
    let ResultText { heading, medal, .. } = ResultText::of(header, frame);
    if frame.players > 1 {
        return Some(heading);
    }
    let measure = if frame.is_won() { describe::measure(header) } else { Measure::Score };
    let figure = measure.show_in(header.trial(), describe::figure(measure, frame));
    let medal = medal.map(|medal| format!(", for {}", medal.name())).unwrap_or_default();
    Some(format!("{}: {figure}{medal}. Can you beat it?", heading.trim_end_matches('!')))
}

/// Returns the question at the current tick, with the answer from the next tick marked.
pub fn asked(playhead: &Playhead) -> Option<QuestionView<'_>> {
    let frame = playhead.session.frame()?;
    let presses = &playhead.log.presses;
    if frame.ending.is_over() {
        return None;
    }
    let question = frame.question.as_deref()?;
    let next_tick = presses.count_until(frame.tick)..presses.count_until(frame.tick + 1);
    let mut answers = presses.range(next_tick).filter_map(|press| {
        let Input::Answer(number) = press.input else { return None };
        usize::from(number).checked_sub(1).filter(|&index| index < question.options.len())
    });
    let has_next_tick = frame.tick < playhead.length();
    let marked = if has_next_tick { Some(answers.next_back().unwrap_or(0)) } else { None };
    Some(QuestionView { question, marked, is_open: false })
}

pub fn verdict(playhead: &Playhead) -> (Tone, String) {
    let percent =
        u64::from(playhead.session.last_tick()) * 100 / u64::from(playhead.length().max(1));
    match playhead.session.status() {
        Some(Status::Ok) => (Tone::Good, "Verified".into()),
        _ if playhead.stop_reason().is_some() => (Tone::Bad, "Stopped by an error".into()),
        Some(Status::Incomplete) => (Tone::Plain, "Unfinished; matches so far".into()),
        Some(Status::Differs(tick)) => (Tone::Bad, format!("Differs at tick {tick}")),
        Some(Status::Error) => (Tone::Bad, "Cannot be played to its end".into()),
        None => (Tone::Plain, format!("Loading {percent}%")),
    }
}

/// Returns the status for a screen reader: the verdict, followed by a mod's error or by who played.
/// It does not depend on the playhead's position.
pub fn sentence(playhead: &Playhead) -> String {
    let verdict = match playhead.session.status() {
        Some(Status::Differs(tick)) => format!("This replay differs at tick {tick}"),
        Some(_) => verdict(playhead).1,
        // Leave out the percentage, which a screen reader would announce at every change.
        None => return "Loading".into(),
    };
    let error = playhead.session.error().map(|error| &error.problem).or(playhead.stop_reason());
    match (error, describe::players(&playhead.session.header().seats)) {
        (Some(error), _) => format!("{verdict}. {error}"),
        (_, Some(players)) => format!("{verdict}. Played by {players}"),
        _ => verdict,
    }
}

fn about(header: &Header) -> String {
    let names: Vec<&str> = header.mods.iter().map(|source| source.name.as_str()).collect();
    let mods =
        if names.is_empty() { "no mods".into() } else { format!("mods: {}", names.join(", ")) };
    let mut parts = Vec::from_iter(describe::players(&header.seats));
    parts.push(mods);
    if header.origin.reloaded {
        parts.push("reloaded".into());
    }
    if header.origin.taken_over {
        parts.push("taken over".into());
    }
    if header.origin.stepped {
        parts.push("stepped".into());
    }
    if header.pace != Pace::Normal {
        parts.push(format!("{} pace", header.pace.name()));
    }
    parts.join("; ")
}
