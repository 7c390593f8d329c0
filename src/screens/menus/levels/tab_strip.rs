//! A row of tabs that scrolls when they do not all fit.

use crate::render::{Rect, Style};
use crate::ui::widgets::split_right;
use crate::ui::{ClickTarget, Event, Ui};
use std::ops::Range;

/// In characters. No one name may push the others out.
const LONGEST: usize = 18;
/// The least room beside each label.
const PADDING: i32 = 18;

#[derive(Default)]
pub struct TabStrip {
    /// The tabs that were in view when it was last drawn.
    view: Range<usize>,
}

impl TabStrip {
    /// Turns a click on it into one on a tab, counted from the first of all. An arrow leads to the
    /// nearest tab that is out of view.
    pub fn translate(&self, event: Event) -> Event {
        Event::Click(ClickTarget::Tab(match event {
            Event::Click(ClickTarget::Tab(index)) => self.view.start + index,
            Event::Click(ClickTarget::Adjust(_, -1)) => self.view.start.saturating_sub(1),
            Event::Click(ClickTarget::Adjust(..)) => self.view.end,
            _ => return event,
        }))
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect, labels: &[String], selected: usize) {
        let labels = Vec::from_iter(labels.iter().map(|label| shortened(label)));
        let style = Style { size: 19.0, ..ui.strong() };
        let widths = Vec::from_iter(labels.iter().map(|label| ui.width(label, style) + PADDING));
        let mut middle = rect;
        if widths.iter().sum::<i32>() > rect.w {
            middle = rect.inset(ui.tappable(36), 0);
        }
        self.view = in_view(&widths, middle.w, self.view.start, selected);
        let shown = Vec::from_iter(labels[self.view.clone()].iter().map(String::as_str));
        ui.tabs(middle, &shown, selected - self.view.start);

        let end = middle.x - rect.x;
        let back = (self.view.start > 0).then(|| (rect.split_left(end).0, -1));
        let on = (self.view.end < labels.len()).then(|| (split_right(rect, end).1, 1));
        for (arrow, step) in back.into_iter().chain(on) {
            let is_hovered = ui.clickable(arrow, ClickTarget::Adjust(0, step));
            let fill = if is_hovered { ui.theme.border } else { ui.theme.raised };
            ui.round(arrow.centered(32, 32), 16.0, fill);
            ui.chevron(arrow, step, ui.theme.accent);
        }
    }
}

fn shortened(label: &str) -> String {
    match label.chars().count() {
        ..=LONGEST => label.into(),
        // The end is kept, since that is where numbered names differ.
        count => {
            let tail = label.chars().skip(count - 4);
            label.chars().take(LONGEST - 5).chain(['…']).chain(tail).collect()
        }
    }
}

/// As many as fit in `room`, the selected among them. One that was out of view comes in at the far
/// end, so that going on in the same direction turns a whole page.
fn in_view(widths: &[i32], room: i32, first: usize, selected: usize) -> Range<usize> {
    let fits = |range: Range<usize>| widths[range].iter().sum::<i32>() <= room;
    let mut view = match first {
        _ if first <= selected && fits(first..selected + 1) => first..selected + 1,
        _ => selected..selected + 1,
    };
    for backwards in [selected < first, false, true] {
        loop {
            let wider = match backwards {
                true => view.start.saturating_sub(1)..view.end,
                false => view.start..widths.len().min(view.end + 1),
            };
            if wider == view || !fits(wider.clone()) {
                break;
            }
            view = wider;
        }
    }
    view
}
