//! A child's three pipes, used so that nothing the child does can block its parent.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use arrayvec::ArrayVec;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Child;

/// Which of a child's outputs some bytes came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

/// A pipe is `None` once it has closed.
pub struct Pipes {
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    chunk: Box<[u8]>,
}

impl Pipes {
    /// Takes over those of the child's streams that are piped.
    pub fn of(child: &mut Child) -> io::Result<Self> {
        let (input, output, errors) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        input.iter().try_for_each(|input| rustix::io::ioctl_fionbio(input, true))?;
        Ok(Self { input, output, errors, chunk: vec![0; 1 << 16].into() })
    }

    /// Moves as much of `unsent` into the pipe as fits. If nobody reads it, all is dropped.
    pub fn write(&mut self, unsent: &mut Vec<u8>) {
        if unsent.is_empty() {
            return;
        }
        let written = match self.input.as_mut().map(|input| input.write(unsent)) {
            Some(Ok(written)) => written,
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => 0,
            _ => unsent.len(),
        };
        unsent.drain(..written);
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn is_open(&self, stream: Stream) -> bool {
        match stream {
            Stream::Output => self.output.is_some(),
            Stream::Errors => self.errors.is_some(),
        }
    }

    /// Waits at most `timeout` for output, or for room in the input if `writing`. Hands `take`
    /// what has come, and returns whether anything happened.
    pub fn read(
        &mut self,
        writing: bool,
        timeout: Duration,
        mut take: impl FnMut(Stream, &[u8]),
    ) -> bool {
        let input = self.input.as_ref().filter(|_| writing);
        let mut watched = ArrayVec::<_, 3>::new();
        watched.extend(self.errors.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        watched.extend(self.output.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        watched.extend(input.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        let happened = poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()).unwrap_or(0);
        let mut ready = watched.iter().map(|pipe| !pipe.revents().is_empty());
        let [errors, output] = [self.errors.is_some(), self.output.is_some()]
            .map(|open| open && ready.next() == Some(true));
        drop(watched);
        if errors {
            take(Stream::Errors, read_chunk(&mut self.errors, &mut self.chunk));
        }
        if output {
            take(Stream::Output, read_chunk(&mut self.output, &mut self.chunk));
        }
        happened > 0
    }
}

fn read_chunk<'a>(pipe: &mut Option<impl Read>, chunk: &'a mut [u8]) -> &'a [u8] {
    let length = pipe.as_mut().and_then(|pipe| pipe.read(chunk).ok()).unwrap_or(0);
    if length == 0 {
        *pipe = None;
    }
    &chunk[..length]
}
