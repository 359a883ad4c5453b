//! The thread's CPU clock, which stops while other programs run.

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no such clock")]
pub fn seconds() -> f64 {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the pointer comes from a reference.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Windows counts a thread's time in ticks of 16 ms, so the wall clock stands in.
#[cfg(not(unix))]
pub fn seconds() -> f64 {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// The seconds that `work` takes.
pub fn time(work: impl FnOnce()) -> f64 {
    let began = seconds();
    work();
    seconds() - began
}
