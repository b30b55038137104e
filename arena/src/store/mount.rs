//! What the file system under a results folder can be trusted with.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{major, minor};

const REMOTE_KINDS: [&str; 14] = [
    "9p",
    "afs",
    "beegfs",
    "ceph",
    "cifs",
    "fuse.ceph-fuse",
    "fuse.glusterfs",
    "fuse.sshfs",
    "gpfs",
    "lustre",
    "nfs",
    "nfs4",
    "panfs",
    "smb3",
];
const LOCAL_LOCK_OPTIONS: [&str; 5] =
    ["local_lock=all", "local_lock=flock", "localflock", "nobrl", "nolock"];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Mount {
    /// Other machines may have it too.
    pub is_remote: bool,
    /// They would not see a lock that is taken here.
    pub has_local_locks: bool,
}

impl Mount {
    /// One that cannot be looked up counts as local.
    pub fn of(path: &Path) -> Self {
        let (Ok(facts), Ok(table)) = (fs::metadata(path), fs::read("/proc/self/mountinfo")) else {
            return Self::default();
        };
        let device = format!("{}:{}", major(facts.dev()), minor(facts.dev()));
        Self::find(&String::from_utf8_lossy(&table), &device).unwrap_or_default()
    }

    fn find(table: &str, device: &str) -> Option<Self> {
        let line = table.lines().find(|line| line.split(' ').nth(2) == Some(device))?;
        let mut fields = line.split_once(" - ")?.1.split(' ');
        let (kind, mut options) = (fields.next()?, fields.nth(1)?.split(','));
        let is_remote = REMOTE_KINDS.contains(&kind);
        let locks_locally =
            kind == "fuse.sshfs" || options.any(|option| LOCAL_LOCK_OPTIONS.contains(&option));
        Some(Self { is_remote, has_local_locks: is_remote && locks_locally })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mount_is_told_by_its_kind_and_options() {
        let table = "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n\
                     40 22 0:51 / /home rw - nfs4 files:/home rw,vers=4.2,local_lock=none\n\
                     41 22 0:5 / /old\\040home rw shared:7 - nfs files:/old rw,nolock\n\
                     42 22 0:53 / /scratch rw - lustre mds@tcp:/fs rw,localflock";
        let found = ["8:1", "0:51", "0:5", "0:53", "0:54"].map(|device| {
            Mount::find(table, device).map(|mount| (mount.is_remote, mount.has_local_locks))
        });
        let (local, shared, apart) =
            (Some((false, false)), Some((true, false)), Some((true, true)));
        assert_eq!(found, [local, shared, apart, apart, None]);
    }
}
