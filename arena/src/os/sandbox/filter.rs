//! The seccomp filters: one of the calls that are known, and one of the uses that are refused.

use std::collections::BTreeMap;

use rustix::process::Pid;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Result, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};

use super::syscalls::{
    EVENTS, FILES, MEMORY, OLDER, OLDER_REFUSED, PROCESSES, REFUSED, SIGNALS_AND_TIME,
};

/// Compares the low 32 bits of the argument at an index with a value.
type Test = (u8, SeccompCmpOp, i32);
/// A call whose arguments pass all the tests.
type Use = (libc::c_long, Vec<Test>);

const F_SETSIG: i32 = 10;
const F_SETOWN_EX: i32 = 15;
const SOCK_TYPE_MASK: u64 = 0xf;

pub fn available() -> bool {
    // SAFETY: a kernel with filters finds the null program's address bad, and changes nothing.
    let result = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0) };
    result == -1
        && std::io::Error::last_os_error().raw_os_error() == Some(libc::EFAULT)
        && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

/// Restricts the calling process, for good. With `signal_only`, that process and its group are
/// all that can be signalled.
pub fn enforce(signal_only: Option<Pid>, hides_locks: bool) -> Result<()> {
    let every_use = |calls: &[&[libc::c_long]]| {
        calls.concat().into_iter().map(|call| (call, Vec::new())).collect::<Vec<Use>>()
    };
    let known = every_use(&[FILES, MEMORY, PROCESSES, SIGNALS_AND_TIME, EVENTS, OLDER]);
    apply(known, SeccompAction::Allow, SeccompAction::Errno(libc::ENOSYS as u32))?;
    if hides_locks {
        apply(locking(), SeccompAction::Errno(0), SeccompAction::Allow)?;
    }
    let signals = signal_only.map(signalling_others).unwrap_or_default();
    let refused = [every_use(&[REFUSED, OLDER_REFUSED]), reaching_out(), waking(), signals];
    // Where both filters fail a call, the later one's error counts.
    apply(refused.concat(), SeccompAction::Errno(libc::EPERM as u32), SeccompAction::Allow)
}

/// Uses of known calls that would touch other processes or the machine.
fn reaching_out() -> Vec<Use> {
    use libc::{CLONE_NEWUSER, FIOCLEX, FIONBIO, FIONCLEX, FIONREAD, TCGETS, TIOCGWINSZ};
    let harmless = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    let mut uses = vec![
        (libc::SYS_ioctl, harmless.map(|request| (1, Ne, request as i32)).into()),
        (libc::SYS_prlimit64, vec![(0, Ne, 0)]),
        (libc::SYS_sched_setaffinity, vec![(0, Ne, 0)]),
        // The other namespaces need a capability, which only this one could give.
        (libc::SYS_clone, vec![(0, MaskedEq(CLONE_NEWUSER as u64), CLONE_NEWUSER)]),
        (libc::SYS_socketpair, vec![(0, Ne, libc::AF_UNIX)]),
    ];
    // One of a pair of datagram sockets can still send to any address.
    let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW];
    uses.extend(
        datagrams.map(|kind| (libc::SYS_socketpair, vec![(1, MaskedEq(SOCK_TYPE_MASK), kind)])),
    );
    let notifications = [libc::F_SETOWN, F_SETOWN_EX, F_SETSIG, libc::F_SETLEASE, libc::F_NOTIFY];
    uses.extend(notifications.map(|command| (libc::SYS_fcntl, vec![(1, Eq, command)])));
    uses
}

fn locking() -> Vec<Use> {
    let commands = [libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_SETLK, libc::F_OFD_SETLKW];
    let by_fcntl = commands.map(|command| (libc::SYS_fcntl, vec![(1, Eq, command)]));
    by_fcntl.into_iter().chain([(libc::SYS_flock, Vec::new())]).collect()
}

/// The ways to have SIGCONT sent, and so to run on the opponent's time.
fn waking() -> Vec<Use> {
    use libc::SIGCONT;
    vec![
        (libc::SYS_kill, vec![(1, Eq, SIGCONT)]),
        (libc::SYS_tkill, vec![(1, Eq, SIGCONT)]),
        (libc::SYS_tgkill, vec![(2, Eq, SIGCONT)]),
        (libc::SYS_prctl, vec![(0, Eq, libc::PR_SET_PDEATHSIG), (1, Eq, SIGCONT)]),
        (libc::SYS_clone, vec![(0, MaskedEq(libc::CSIGNAL as u64), SIGCONT)]),
    ]
}

fn signalling_others(own: Pid) -> Vec<Use> {
    let own = own.as_raw_pid();
    vec![
        (libc::SYS_kill, vec![(0, Ne, own), (0, Ne, -own), (0, Ne, 0)]),
        (libc::SYS_tkill, vec![(0, Ne, own)]),
        (libc::SYS_tgkill, vec![(0, Ne, own)]),
    ]
}

fn apply(uses: Vec<Use>, listed: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let mut rules = BTreeMap::<i64, Vec<SeccompRule>>::new();
    for (call, tests) in uses {
        let alternatives = rules.entry(call).or_default();
        let conditions = tests.into_iter().map(|(index, comparison, value)| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
        });
        let conditions = conditions.collect::<std::result::Result<Vec<_>, _>>()?;
        if !conditions.is_empty() {
            alternatives.push(SeccompRule::new(conditions)?);
        }
    }
    let filter = SeccompFilter::new(rules, otherwise, listed, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
