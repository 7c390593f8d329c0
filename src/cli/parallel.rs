//! Runs jobs on every core, and handles their results in order.

use rayon::iter::{ParallelBridge, ParallelIterator};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc;

/// Runs `work` on each job in parallel. Passes each result to `show` in the jobs' order, until
/// `show` breaks.
pub fn in_order<Job: Send, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Send + Sync,
    mut show: impl FnMut(Done) -> ControlFlow<()>,
) {
    // The channel is bounded, so that the work pauses while the output is blocked.
    let (sender, results) = mpsc::sync_channel(64);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            jobs.enumerate().par_bridge().try_for_each_with(sender, |sender, (index, job)| {
                sender.send((index, work(job))).ok()
            })
        });
        let mut ready = BTreeMap::new();
        let mut next = 0;
        for (index, result) in results {
            ready.insert(index, result);
            while let Some(result) = ready.remove(&next) {
                if show(result).is_break() {
                    return;
                }
                next += 1;
            }
        }
    });
}
