//! Scrolls a mod's question that is too long for the screen.

use crate::engine::Dir;
use crate::render::Rect;
use crate::ui::{ClickTarget, Command, Event};

/// How far one notch of the wheel scrolls.
const NOTCH: i32 = 60;

/// The scroll position, and the layout that was last drawn. Lengths are in units. If the question
/// fits, or has not been drawn, it takes no events.
#[derive(Default)]
pub struct QuestionScroll {
    /// How much of the question is above the window.
    offset: i32,
    window_height: i32,
    /// The options' places, measured from the top of the title.
    options: Vec<Rect>,
    /// The index of the highlighted option.
    marked: Option<usize>,
    pixels_per_unit: f32,
    /// During a drag, the pointer's y in pixels and the offset at which it began.
    drag: Option<(i32, i32)>,
}

impl QuestionScroll {
    /// Takes the latest layout. If the highlight has moved, it scrolls to that option.
    pub(super) fn follow(
        &mut self,
        options: &[Rect],
        window_height: i32,
        pixels_per_unit: f32,
        marked: Option<usize>,
    ) {
        let has_moved = self.marked.is_some() && self.marked != marked;
        let options = options.into();
        *self = Self { options, window_height, pixels_per_unit, marked, ..*self };
        match self.marked_place() {
            Some(place) if has_moved => {
                self.scroll_to(self.offset.max(place.bottom() - window_height).min(place.y))
            }
            _ => self.scroll_to(self.offset),
        }
    }

    pub(super) fn offset(&self) -> i32 {
        self.offset
    }

    fn max_offset(&self) -> i32 {
        self.options.last().map_or(0, |last| (last.bottom() - self.window_height).max(0))
    }

    fn marked_place(&self) -> Option<Rect> {
        self.options.get(self.marked?).copied()
    }

    fn scroll_to(&mut self, offset: i32) {
        self.offset = offset.clamp(0, self.max_offset());
    }

    /// Returns whether there is more to read above (`step` -1) or below (`step` 1).
    pub(super) fn can_turn_page(&self, step: i8) -> bool {
        if step < 0 { self.offset > 0 } else { self.offset < self.max_offset() }
    }

    /// Pages overlap, so that a line that one cuts is whole on the next.
    fn turn_page(&mut self, step: i8) {
        self.scroll_to(self.offset + i32::from(step) * (self.window_height * 3 / 4).max(1));
    }

    /// Returns the part of a scroll bar's track that stands for the window.
    pub(super) fn thumb(&self, track: Rect) -> Rect {
        let h = (track.h * self.window_height / (self.window_height + self.max_offset()).max(1))
            .max(28);
        Rect { y: track.y + (track.h - h) * self.offset / self.max_offset().max(1), h, ..track }
    }

    /// Returns whether the end of the highlighted option is still below the window.
    pub fn has_unread_text(&self) -> bool {
        self.marked_place().is_some_and(|it| it.bottom() > self.offset + self.window_height)
    }

    /// Scrolls for the wheel, a drag or the panel's buttons. Returns whether the event was one of
    /// those.
    pub fn handle_pointer(&mut self, event: Event) -> bool {
        if self.max_offset() == 0 {
            return false;
        }
        match (event, self.drag) {
            (Event::Click(ClickTarget::Adjust(_, step)), _) => self.turn_page(step),
            (Event::Wheel(notches), _) => self.scroll_to(self.offset + notches * NOTCH),
            (Event::Scroll(ClickTarget::Row(index), rows), _) => {
                let height = self.options.get(index).map_or(0, |it| it.h.min(self.window_height));
                self.scroll_to(self.offset + rows * height);
            }
            (Event::PointerDown(at), _) => self.drag = Some((at.y, self.offset)),
            (Event::PointerMove(at), Some((y, offset))) => {
                self.scroll_to(offset + ((y - at.y) as f32 / self.pixels_per_unit) as i32)
            }
            (Event::PointerUp(_), Some(_)) => self.drag = None,
            _ => return false,
        }
        true
    }

    /// Turns a page for a key that would otherwise pick or pass over text that is out of view.
    /// Returns whether it did.
    pub fn handle_key(&mut self, command: Command) -> bool {
        let Some(place) = self.marked_place() else { return false };
        let top = if self.marked == Some(0) { 0 } else { place.y };
        match command {
            Command::Move(Dir::Up | Dir::Left) if top < self.offset => self.turn_page(-1),
            Command::Move(Dir::Down | Dir::Right) | Command::Confirm | Command::Action(_)
                if self.has_unread_text() =>
            {
                // Stop before the option leaves at the top.
                self.turn_page(1);
                self.scroll_to(self.offset.min(place.y.max(place.bottom() - self.window_height)));
            }
            _ => return false,
        }
        true
    }
}
