use std::ffi::{CString, c_char};
use std::{fmt, io, ptr};

use super::failure::{fail, guarded};

pub(super) fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// The host's buffer. It counts what does not fit.
pub(super) struct Output {
    start: *mut c_char,
    capacity: usize,
    length: usize,
}

impl Output {
    /// Lets `write` fill the buffer as `snprintf` would.
    ///
    /// # Safety
    /// `start` has room for `capacity` bytes.
    #[inline]
    pub(super) unsafe fn fill<E: fmt::Display>(
        start: *mut c_char,
        capacity: usize,
        write: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> usize {
        guarded(|| {
            let mut output = Self { start, capacity, length: 0 };
            if let Err(error) = write(&mut output) {
                return fail(&format!("what it gave cannot be written: {error}"));
            }
            let length = output.length;
            output.push(&[0]);
            length
        })
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        let end = self.length + bytes.len();
        if end <= self.capacity && !bytes.is_empty() {
            // SAFETY: the bytes end within the room that `fill` was promised.
            unsafe {
                ptr::copy_nonoverlapping(
                    bytes.as_ptr(),
                    self.start.add(self.length).cast(),
                    bytes.len(),
                );
            }
        }
        self.length = end;
    }
}

impl fmt::Write for Output {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

impl io::Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
