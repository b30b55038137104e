use std::io;

use crate::os;

/// Why a hand-in gives no agent.
pub(super) enum Failure {
    Broken {
        /// Names the cause and the remedy.
        reason: String,
        output: String,
    },
    /// The arena's own failure, such as a full disk. It stops the run.
    Host(anyhow::Error),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Broken { reason, output: String::new() }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if os::is_shortage(&error) {
            return Self::Host(anyhow::anyhow!(
                "a hand-in cannot be unpacked or built: {error}. Free some space, or check `ulimit -a`"
            ));
        }
        format!("its files cannot be read: {error}. Pack them again").into()
    }
}
