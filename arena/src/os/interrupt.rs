use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

/// Ctrl-C and `kill`. They end the process at once with status 130, except inside [`Self::defer`].
pub struct Interrupt {
    ends_process: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn install() -> io::Result<Self> {
        let ends_process = Arc::new(AtomicBool::new(true));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, 130, ends_process.clone())?;
            flag::register(signal, ends_process.clone())?;
        }
        // Caught, a limit on file size is an error to explain rather than sudden death.
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(Self { ends_process })
    }

    /// Runs `work`, which learns of a first interrupt from the function that it is given.
    /// A second one ends the process.
    pub fn defer<T>(&self, work: impl FnOnce(&dyn Fn() -> bool) -> T) -> T {
        self.ends_process.store(false, Ordering::SeqCst);
        let done = work(&|| self.ends_process.load(Ordering::SeqCst));
        self.ends_process.store(true, Ordering::SeqCst);
        done
    }
}
