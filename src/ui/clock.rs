//! A fixed timestep. It does not drift, and after a stall it does not run ticks in a burst.

use std::time::Duration;

/// A tick that is later than this counts as a stall, and the lost time is not made up.
const STALL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Clock {
    waited: Duration,
}

impl Clock {
    pub fn advance(&mut self, elapsed: Duration) {
        self.waited += elapsed;
    }

    /// Returns whether a tick of this length is due, and if so subtracts it from the time waited.
    pub fn take_tick(&mut self, length: Duration) -> bool {
        let Some(late) = self.waited.checked_sub(length) else { return false };
        self.waited = if late > STALL { Duration::ZERO } else { late };
        true
    }

    pub fn since_tick(&self) -> Duration {
        self.waited
    }

    pub fn until_tick(&self, length: Duration) -> Duration {
        length.saturating_sub(self.waited)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LENGTH: Duration = Duration::from_millis(150);

    fn ticks_after(clock: &mut Clock, elapsed: Duration) -> usize {
        clock.advance(elapsed);
        std::iter::from_fn(|| clock.take_tick(LENGTH).then_some(())).count()
    }

    #[test]
    fn uneven_frames_add_up_to_the_exact_number_of_ticks() {
        let mut clock = Clock::default();
        let frames = [13, 17, 16, 31, 23].into_iter().cycle().take(5 * 1500);
        let ticks: usize =
            frames.map(|ms| ticks_after(&mut clock, Duration::from_millis(ms))).sum();
        assert_eq!(ticks, 1000);
    }

    #[test]
    fn a_stall_gives_one_tick_and_then_a_whole_wait() {
        let mut clock = Clock::default();
        assert_eq!(ticks_after(&mut clock, Duration::from_secs(3)), 1);
        assert_eq!(clock.until_tick(LENGTH), LENGTH);
    }
}
