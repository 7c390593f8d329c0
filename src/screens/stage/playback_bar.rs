//! Draws the replay viewer's timeline, with its play button, time, recent inputs and verdict.

use super::debugger::Debugger;
use super::{PlaybackBar, Tone, symbol};
use crate::render::{Face, Rect, Style};
use crate::runner::{Marker, MarkerKind};
use crate::text::printable;
use crate::ui::widgets::split_right;
use crate::ui::{ClickTarget, Command, Point, Ui};

/// Below this width, the text under the timeline takes a second row.
const WIDE: i32 = 720;
const ROW: i32 = 30;

pub fn height(ui: &Ui, width: i32) -> i32 {
    8 + ui.tappable(42) + if width < WIDE { 2 * ROW } else { ROW }
}

/// The timeline's track, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Track(Rect);

impl Track {
    /// Returns whether the point is on the track. The track is thin, so a near miss counts.
    pub fn contains(self, point: Point) -> bool {
        self.0.inset(-self.0.h / 3, 0).contains(point.x, point.y)
    }

    /// Returns whether the point is near enough to a tick to pick up a handle there.
    pub fn is_near(self, point: Point, tick: u32, length: u32) -> bool {
        let offset = f64::from(tick) / f64::from(length.max(1)) * f64::from(self.0.w);
        (point.x - self.0.x - offset as i32).abs() <= self.0.h / 3
    }

    /// Returns the tick under the pointer. A pointer beyond either end gives the tick at that end.
    pub fn tick_at(self, point: Point, length: u32) -> u32 {
        let share = f64::from(point.x - self.0.x) / f64::from(self.0.w.max(1));
        (share.clamp(0.0, 1.0) * f64::from(length)).round() as u32
    }
}

pub fn draw(ui: &mut Ui, area: Rect, playback_bar: &PlaybackBar) -> Track {
    let (top, bottom) = area.split_top(8).1.split_top(ui.tappable(42));
    let (button, rest) = top.split_left(top.h);
    draw_button(ui, button, playback_bar.is_playing);
    let is_wide = area.w >= WIDE;
    let (track, inputs) = split_right(rest.split_left(18).1, if is_wide { 176 } else { 14 });
    draw_track(ui, track, playback_bar);

    let PlaybackBar { time, speed, verdict: (tone, verdict), .. } = playback_bar;
    let place = format!("{time}   {speed}");
    let numbers = Style { size: 16.0, ..ui.mono() };
    let verdict_style = Style { size: 18.0, ..ui.strong() };
    let (first, second) = bottom.split_top(ROW);
    let (left, beside) = first.split_left(ui.width(&place, numbers));
    let (inputs, rest) = if is_wide { (inputs, beside) } else { (beside, second) };
    draw_inputs(ui, inputs, playback_bar);
    let (middle, right) = split_right(rest, ui.width(verdict, verdict_style).min(rest.w));
    ui.text(left, &place, numbers);
    let about = printable(&playback_bar.about);
    if is_wide {
        ui.text(middle.inset(24, 0), &about, ui.small().right())
    } else {
        ui.text(split_right(middle, 12).0, &about, ui.small())
    }
    let color = if *tone == Tone::Plain { ui.theme.muted } else { tone.color(ui.theme) };
    ui.text(right, verdict, verdict_style.colored(color));
    Track(ui.pixels(track))
}

fn draw_button(ui: &mut Ui, button: Rect, is_playing: bool) {
    let (fill, ink) = (ui.theme.accent, ui.theme.on_accent);
    let hovered = ui.clickable(button, ClickTarget::Command(Command::PlayOrPause));
    ui.round(button, button.h as f32 / 2.0, if hovered { fill.mix(ink, 0.1) } else { fill });
    let (x, y) = button.center();
    if is_playing {
        for dx in [-5.0, 5.0] {
            ui.stroke((x, y), &[(dx, -7.0), (dx, 7.0)], 5.0, ink);
        }
    } else {
        let corners = [(-6.0, -10.0), (11.0, 0.0), (-6.0, 10.0)];
        ui.canvas.polygon(&corners.map(|(dx, dy)| ((x + dx) * ui.scale, (y + dy) * ui.scale)), ink);
    }
}

fn draw_track(ui: &mut Ui, area: Rect, playback_bar: &PlaybackBar) {
    let track = area.centered(area.w, 8);
    let theme = ui.theme;
    let length = u64::from(playback_bar.length.max(1));
    let offset = |tick: u32| (u64::from(tick).min(length) * track.w.max(0) as u64 / length) as i32;
    if let Some((start, end)) = playback_bar.clip {
        let band = Rect { x: track.x + offset(start), w: offset(end) - offset(start), ..track };
        ui.round(band.inset(0, -12), 4.0, theme.accent.fade(0.25));
    }
    ui.round(track, 4.0, theme.background);
    ui.round(Rect { w: offset(playback_bar.loaded), ..track }, 4.0, theme.border);
    ui.round(Rect { w: offset(playback_bar.tick), ..track }, 4.0, theme.accent);

    // A long game has more markers than fit on the track, so those that are close together are
    // drawn as one.
    let mut rest = playback_bar.markers;
    while let Some(first) = rest.first() {
        let x = offset(first.tick);
        let near;
        (near, rest) = rest.split_at(rest.partition_point(|mark| offset(mark.tick) < x + 3));
        let center = ((track.x + x) as f32, track.center().1);
        if near.iter().any(|mark: &Marker| mark.kind == MarkerKind::Death) {
            for side in [-4.0, 4.0] {
                ui.stroke(center, &[(-side, -18.0), (side, -10.0)], 2.4, theme.danger);
            }
        } else {
            ui.circle((center.0, center.1 - 13.0), 2.6, theme.success);
        }
    }
    let mut changes = playback_bar.changes;
    while let Some(&first) = changes.first() {
        let x = offset(first);
        changes = &changes[changes.partition_point(|&tick| offset(tick) < x + 3)..];
        Debugger::draw_change_mark(ui, ((track.x + x) as f32, track.center().1 + 13.0));
    }
    let knob = ((track.x + offset(playback_bar.tick)) as f32, track.center().1);
    ui.circle(knob, 9.0, theme.text);
    if let Some((start, end)) = playback_bar.clip {
        for (tick, inwards) in [(start, 6.0), (end, -6.0)] {
            let bracket = [(inwards, -16.0), (0.0, -16.0), (0.0, 16.0), (inwards, 16.0)];
            ui.stroke(((track.x + offset(tick)) as f32, knob.1), &bracket, 4.0, theme.accent);
        }
    }
}

fn draw_inputs(ui: &mut Ui, area: Rect, playback_bar: &PlaybackBar) {
    let mut rest = area;
    for press in playback_bar.presses.iter().rev() {
        let label = symbol(press.input);
        let size = if label.chars().count() > 1 { 15.0 } else { 20.0 };
        let style = Style::new(Face::MonoBold, size, ui.theme.text).centered();
        let width = (ui.width(&label, style) + 14).max(32).min(area.w.max(32));
        if width > rest.w {
            break;
        }
        let place;
        (rest, place) = split_right(rest, width);
        let cap = place.centered(width - 4, 28);
        let theme = ui.theme;
        let is_fresh = playback_bar.tick - press.tick < 2;
        let player = theme.player(press.player.into());
        ui.round(cap, 7.0, if is_fresh { player } else { theme.raised });
        ui.text(cap, &label, style.colored(if is_fresh { player.contrasting() } else { player }));
    }
}
