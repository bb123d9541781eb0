//! Work for the threads that a serial step would leave idle.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Runs `serial`. Until it ends, the other threads call `prepare` on as many of `items` as they can.
pub(crate) fn with_idle_work<T: Sync, R>(serial: impl FnOnce() -> R, items: &[T], prepare: impl Fn(&T) + Sync) -> R {
    let (next, caller) = (AtomicUsize::new(0), rayon::current_thread_index());
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| {
                // The caller takes on waiting jobs in any parallel part of its own, and must not be held up by this one.
                while rayon::current_thread_index() != caller
                    && let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed))
                {
                    prepare(item);
                }
            });
        }
        let result = serial();
        next.store(items.len(), Ordering::Relaxed);
        result
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_other_threads_prepare() {
        for (threads, expected) in [(1, 0), (3, 100)] {
            let (pool, prepared) =
                (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), AtomicUsize::new(0));
            let wait = || {
                while prepared.load(Ordering::Relaxed) < expected {
                    std::thread::yield_now()
                }
            };
            pool.install(|| with_idle_work(wait, &[(); 100], |()| _ = prepared.fetch_add(1, Ordering::Relaxed)));
            assert_eq!(prepared.into_inner(), expected);
        }
    }
}
