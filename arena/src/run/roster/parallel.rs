use std::sync::Mutex;

/// Maps in order, on all cores: a class of slow starters would otherwise take minutes.
pub(super) fn in_parallel<T: Send, U: Send>(
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let threads = crate::os::cores_at_hand().min(items.len());
    let (queue, done) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let next = || queue.lock().ok()?.next();
    let take_turns = || {
        while let Some((index, item)) = next() {
            let result = work(item);
            done.lock().expect("no thread panics with the lock").push((index, result));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // Under a low `ulimit -u` there are fewer, and starting an agent names the cause.
            let _ = std::thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    let mut done = done.into_inner().expect("no thread panics with the lock");
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
