//! Keeps a library's panic on odd input from ending the run, and from being printed.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// What `parse` gives, with a panic as an error. Panics elsewhere still reach the hook that was set before.
pub(crate) fn catch_panic<T>(parse: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                earlier(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_CATCHING.set(false);
    outcome.unwrap_or_else(|_| Err("it is damaged, or uses a feature that lexgraph cannot read".into()))
}
