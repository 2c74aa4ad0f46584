//! The system calls that a confined program may make.
//!
//! Landlock guards the contents of files. This filter shuts out the network, other processes, and
//! the changes to a file that Landlock does not see. It lists what is allowed, so a call that a
//! later kernel adds is refused.

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::collections::BTreeMap;

/// Each call, with the rules of which one must hold. With no rules, any arguments match.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_memfd_create,
    // Files that are open.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_flock,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_sendfile,
    SYS_copy_file_range,
    // Paths, which Landlock guards.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat, SYS_umask,
    // Waiting.
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_epoll_pwait2, SYS_eventfd2, SYS_signalfd4, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_sched_yield, SYS_restart_syscall,
    // Clocks and timers.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create,
    SYS_timerfd_settime, SYS_timerfd_gettime,
    // Threads and children.
    SYS_clone, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Facts about itself and the system.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage,
    SYS_getpriority, SYS_getcpu, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_sysinfo, SYS_uname, SYS_getrandom,
    // `make` and `posix_spawn` set these ids to what they are already.
    SYS_setresuid, SYS_setresgid,
    // A pair of connected sockets, as an event loop has. None of these can reach an address.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
];

/// Older forms of the calls above, which not every processor has.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const ALLOWED_HERE: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_creat, SYS_dup2, SYS_epoll_create, SYS_epoll_wait,
    SYS_eventfd, SYS_fork, SYS_getdents, SYS_getpgrp, SYS_getrlimit, SYS_link, SYS_lstat, SYS_mkdir,
    SYS_pause, SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_renameat, SYS_rmdir, SYS_select,
    SYS_stat, SYS_symlink, SYS_time, SYS_unlink, SYS_vfork,
];
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[SYS_renameat, SYS_getrlimit];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const ALLOWED_HERE: &[c_long] = &[];

/// These would change any file's mode or times. Copying a file calls them, so they report success.
const IGNORED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// These would reach the network, or leave the process group by which the program is ended.
const FORBIDDEN: &[c_long] = &[SYS_socket, SYS_setsid, SYS_setpgid];

/// What keeps a program from signalling other processes.
#[derive(Clone, Copy)]
pub enum Signals {
    /// From Linux 6.12, Landlock lets it signal only itself and its descendants.
    LeftToLandlock,
    /// A filter cannot tell a descendant from a stranger, so only its own id and group will do.
    OnlyToItself,
}

/// Applies to the calling thread, and to whatever it goes on to run.
pub fn restrict(signals: Signals) -> anyhow::Result<()> {
    // An error number of 0 skips the call and reports success.
    apply(whatever_arguments(IGNORED), fails_with(0), SeccompAction::Allow)?;
    apply(whatever_arguments(FORBIDDEN), fails_with(EPERM), SeccompAction::Allow)?;

    // Where two filters give a call an error, the later one's wins. So the last filter lets
    // through the calls that the first two have answered.
    let mut allowed = whatever_arguments(&[ALLOWED, ALLOWED_HERE, IGNORED, FORBIDDEN].concat());
    allowed.insert(SYS_openat as _, opening_rules(2)?);
    #[cfg(target_arch = "x86_64")]
    allowed.insert(SYS_open, opening_rules(1)?);
    allowed.insert(SYS_prlimit64 as _, limit_rules()?);
    allowed.insert(SYS_ioctl as _, vec![terminal_request_rule()?]);
    allowed.insert(SYS_socketpair as _, vec![stream_pair_rule()?]);
    allowed.extend(signalling_calls(signals)?);
    // A library that is told that a call does not exist falls back on an older one.
    apply(allowed, SeccompAction::Allow, fails_with(ENOSYS))
}

/// Before Linux 6.2, Landlock lets an `open` that does not ask to write still empty the file, so
/// these rules refuse `O_TRUNC` without writing. `flags_index` says which argument holds the flags.
fn opening_rules(flags_index: u8) -> anyhow::Result<Vec<SeccompRule>> {
    const ACCESS_MODE: u64 = 0b11;
    Ok(vec![
        rule(&[(flags_index, MaskedEq(ACCESS_MODE | O_TRUNC as u64), O_RDONLY)])?,
        rule(&[(flags_index, MaskedEq(ACCESS_MODE), O_WRONLY)])?,
        rule(&[(flags_index, MaskedEq(ACCESS_MODE), O_RDWR)])?,
    ])
}

/// An `ioctl` may only be a terminal's, since others change a file's flags or a whole file system.
fn terminal_request_rule() -> anyhow::Result<SeccompRule> {
    // The second byte of a request says what it is for, and a terminal's have a T there.
    rule(&[(1, MaskedEq(0xff00), c_int::from(b'T') << 8)])
}

/// A `socketpair` may only be of streams, since a datagram socket could send to any address.
fn stream_pair_rule() -> anyhow::Result<SeccompRule> {
    // The type's argument also holds flags, in its higher bits.
    const SOCKET_TYPE: u64 = 0xf;
    rule(&[(0, Eq, AF_UNIX), (1, MaskedEq(SOCKET_TYPE), SOCK_STREAM)])
}

/// A program may read its own limits, and set only those on open files and on its stack. If it
/// could set the others, one that runs as root could raise them.
fn limit_rules() -> anyhow::Result<Vec<SeccompRule>> {
    // The arguments of `prlimit` are a process (0 for the caller), a resource and its new limit.
    let own = SeccompCondition::new(0, SeccompCmpArgLen::Dword, Eq, 0)?;
    let sets_nothing = SeccompCondition::new(2, SeccompCmpArgLen::Qword, Eq, 0)?;
    Ok(vec![
        SeccompRule::new(vec![own, sets_nothing])?,
        rule(&[(0, Eq, 0), (1, Eq, RLIMIT_NOFILE as _)])?,
        rule(&[(0, Eq, 0), (1, Eq, RLIMIT_STACK as _)])?,
    ])
}

/// Returns the calls that can send a signal, with the rules under which they are allowed.
fn signalling_calls(signals: Signals) -> anyhow::Result<Calls> {
    if let Signals::LeftToLandlock = signals {
        return Ok(whatever_arguments(&[SYS_kill, SYS_tkill, SYS_tgkill, SYS_fcntl]));
    }
    // This command and `F_SETOWN` name a process to signal when a file is ready.
    const F_SETOWN_EX: c_int = 15;
    let own = std::process::id().cast_signed();
    let own_group = [rule(&[(0, Eq, 0)])?, rule(&[(0, Eq, own)])?, rule(&[(0, Eq, -own)])?];
    Ok(Calls::from([
        (SYS_kill as _, own_group.to_vec()),
        (SYS_tgkill as _, vec![rule(&[(0, Eq, own)])?]),
        (SYS_fcntl as _, vec![rule(&[(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX)])?]),
    ]))
}

fn whatever_arguments(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call as _, Vec::new())).collect()
}

/// Makes a rule that holds if all of its conditions do. Each condition is the index of an
/// argument, a comparison, and the value with which that argument is compared.
fn rule(conditions: &[(u8, SeccompCmpOp, c_int)]) -> anyhow::Result<SeccompRule> {
    let mut all = Vec::new();
    for (index, comparison, value) in conditions.iter().cloned() {
        let value = value.cast_unsigned().into();
        all.push(SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)?);
    }
    Ok(SeccompRule::new(all)?)
}

fn fails_with(error: c_int) -> SeccompAction {
    SeccompAction::Errno(error.cast_unsigned())
}

fn apply(calls: Calls, if_listed: SeccompAction, otherwise: SeccompAction) -> anyhow::Result<()> {
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, otherwise, if_listed, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rustix::process::{Pid, getpid, test_kill_process};
    use std::process::{Command, Stdio};

    #[test]
    fn without_landlocks_help_a_program_still_signals_only_itself() {
        let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let other_id = Pid::from_child(&other);
        let confined = std::thread::spawn(move || {
            restrict(Signals::OnlyToItself).unwrap();
            [getpid(), other_id].map(|id| test_kill_process(id).is_ok())
        });
        assert_eq!(confined.join().unwrap(), [true, false]);
        assert!(test_kill_process(other_id).is_ok());
        other.wait().unwrap();
    }
}
