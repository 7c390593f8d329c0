//! Undo and redo for a text. A step keeps only the bytes that it changed.

/// Texts of equal length are compared in chunks of this size, so that a step does not store the
/// unchanged bytes between two changes.
const CHUNK: usize = 32;

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// How many steps are in effect. The rest have been undone.
    done: usize,
}

/// The difference between two texts. In each pair, index 0 is the text before and index 1 the text
/// after.
#[derive(Default)]
struct Step {
    /// For each change: the number of unchanged bytes before it, and its length in each text.
    spans: Vec<(usize, [usize; 2])>,
    /// The changed bytes of each text, concatenated.
    bytes: [Vec<u8>; 2],
}

impl History {
    pub fn record(&mut self, before: &str, after: &str) {
        self.steps.truncate(self.done);
        self.steps.push(Step::between(before.as_bytes(), after.as_bytes()));
        self.done += 1;
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    pub fn undo(&mut self, text: &str) -> Option<String> {
        self.done = self.done.checked_sub(1)?;
        self.steps[self.done].rebuild(0, text)
    }

    pub fn redo(&mut self, text: &str) -> Option<String> {
        let step = self.steps.get(self.done)?;
        self.done += 1;
        step.rebuild(1, text)
    }
}

impl Step {
    fn between(old: &[u8], new: &[u8]) -> Self {
        let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
        let pairs: Vec<_> = if old.len() == new.len() {
            old.chunks(CHUNK).zip(new.chunks(CHUNK)).collect()
        } else if lines(old).count() == lines(new).count() {
            lines(old).zip(lines(new)).collect()
        } else {
            vec![(old, new)]
        };
        let mut step = Self::default();
        let mut same = 0;
        for (old, new) in pairs {
            if old == new {
                same += old.len();
                continue;
            }
            let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
            let tail = tails.take_while(|(a, b)| a == b).count();
            let parts = [old, new].map(|text| &text[head..text.len() - tail]);
            step.spans.push((same + head, parts.map(<[u8]>::len)));
            step.bytes.iter_mut().zip(parts).for_each(|(kept, part)| kept.extend(part));
            same = tail;
        }
        step
    }

    /// Rebuilds the text before the step (`side` 0) or after it (`side` 1) from the text on the
    /// other side.
    fn rebuild(&self, side: usize, other: &str) -> Option<String> {
        let mut rest = other.as_bytes();
        let mut kept = &self.bytes[side][..];
        let mut out = Vec::new();
        for &(same, lengths) in &self.spans {
            out.extend(rest.split_off(..same)?);
            out.extend(kept.split_off(..lengths[side])?);
            rest.split_off(..lengths[1 - side])?;
        }
        out.extend(rest);
        String::from_utf8(out).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_keeps_only_what_changed_however_far_apart() {
        let kept = |old: &str, new: &str| {
            Step::between(old.as_bytes(), new.as_bytes()).bytes.map(|bytes| bytes.len())
        };
        let rows = format!("{}\n", ".".repeat(512)).repeat(512);
        let inner = &rows[1..rows.len() - 2];
        assert_eq!(kept(&rows, &format!("#{inner}#\n")), [2, 2]);
        assert_eq!(kept(&rows, &rows.replace('\n', "#\n")), [0, 512]);
        assert_eq!(kept(&rows, &format!("{rows}#\n")), [0, 2]);
    }
}
