//! The system calls that the sandbox knows. Any other fails as if the kernel lacked it, which
//! makes runtimes fall back on older ones.

use libc::*;

/// Landlock decides which paths these reach.
#[rustfmt::skip]
pub const FILES: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_openat, SYS_close, SYS_close_range, SYS_dup, SYS_dup3,
    SYS_pipe2, SYS_fcntl, SYS_ioctl, SYS_flock, SYS_fsync, SYS_fdatasync, SYS_truncate,
    SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat,
    SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask, SYS_copy_file_range,
];

/// No shared memory that outlasts its mappings, since the cap could not see it.
#[rustfmt::skip]
pub const MEMORY: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_get_mempolicy,
];

/// No `clone3`, whose flags a filter cannot read.
#[rustfmt::skip]
pub const PROCESSES: &[c_long] = &[
    SYS_clone, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_futex, SYS_prctl, SYS_prlimit64,
    SYS_getrusage, SYS_times, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups,
    SYS_capget, SYS_getpriority, SYS_getcpu, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_setaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_seccomp,
];

/// No `timer_create`, whose signal could wake a stopped process.
#[rustfmt::skip]
pub const SIGNALS_AND_TIME: &[c_long] = &[
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_gettimeofday, SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime,
];

/// The only sockets are connected pairs.
#[rustfmt::skip]
pub const EVENTS: &[c_long] = &[
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
];

/// Forms that newer processors no longer have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const OLDER: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe,
    SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork, SYS_vfork,
    SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_getpgrp, SYS_alarm, SYS_pause, SYS_time,
    SYS_sendfile, SYS_fadvise64,
];

#[cfg(not(target_arch = "x86_64"))]
pub const OLDER: &[c_long] = &[];

/// These fail as not permitted. Landlock does not guard a file's mode, owner or times, and a
/// process that left its group could not be stopped with it.
#[rustfmt::skip]
pub const REFUSED: &[c_long] = &[
    SYS_socket, SYS_connect, SYS_bind, SYS_listen, SYS_ptrace, SYS_process_vm_readv,
    SYS_process_vm_writev, SYS_setsid, SYS_setpgid, SYS_setpriority, SYS_sched_setscheduler,
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const OLDER_REFUSED: &[c_long] = &[
    SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat,
];

#[cfg(not(target_arch = "x86_64"))]
pub const OLDER_REFUSED: &[c_long] = &[];
