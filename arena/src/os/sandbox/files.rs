//! The Landlock rules. They also stop tracing any process outside the sandbox.

use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};

use super::Sandbox;

/// The first version that guards truncation.
const NEEDED: ABI = ABI::V3;

/// What programs and their runtimes read. The rest of `/proc` is left out: it shows the arena's
/// command line, and so perhaps its seed.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    // Node.js does not start without it. Keys and certificates lie elsewhere.
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// How the names begin of what may be read in `/etc`.
const SYSTEM_SETTINGS: &[&str] =
    &["ld.so.", "ld-musl", "locale", "timezone", "os-release", "java", "python", "crypto-policies"];

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});
/// No links, pipes or devices: the arena reads these folders too, and must not be led astray.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn available() -> bool {
    strict().handle_access(AccessFs::from_all(NEEDED)).and_then(Ruleset::create).is_ok()
}

pub fn can_scope_signals() -> bool {
    strict().scope(Scope::Signal).is_ok()
}

pub struct Rules(RulesetCreated);

impl Rules {
    pub fn new(sandbox: &Sandbox, scope_signals: bool) -> Result<Self, RulesetError> {
        let ruleset = strict().handle_access(AccessFs::from_all(NEEDED))?;
        let ruleset = if scope_signals { ruleset.scope(Scope::Signal)? } else { ruleset };
        let mut rules = Self(ruleset.create()?);
        for path in system_paths().chain(sandbox.read.iter().cloned()) {
            // A link such as /proc/self/exe may lead to a file that no longer has a path.
            rules.allow_reading(&fs::canonicalize(&path).unwrap_or(path), &sandbox.private)?;
        }
        for path in sandbox.write.iter().map(PathBuf::as_path).chain([Path::new("/dev/null")]) {
            rules.allow(path, READ | WRITE)?;
        }
        Ok(rules)
    }

    /// Restricts the calling process, for good.
    pub fn enforce(mut self) -> Result<(), RulesetError> {
        self.allow(Path::new("/proc/self"), READ)?;
        self.0.restrict_self().map(drop)
    }

    /// Landlock only allows, so a folder that holds something private is allowed entry by entry.
    fn allow_reading(&mut self, path: &Path, private: &[PathBuf]) -> Result<(), RulesetError> {
        if !private.iter().any(|inner| inner != path && inner.starts_with(path)) {
            return self.allow(path, READ);
        }
        self.allow(path, AccessFs::ReadDir.into())?;
        entries(path)
            .filter(|entry| !entry.is_symlink() && !private.contains(entry))
            .try_for_each(|entry| self.allow_reading(&entry, private))
    }

    /// A path that does not exist needs no rule.
    fn allow(&mut self, path: &Path, access: BitFlags<AccessFs>) -> Result<(), RulesetError> {
        let access = if path.is_dir() { access } else { access & AccessFs::from_file(NEEDED) };
        match PathFd::new(path) {
            Ok(opened) if !access.is_empty() => {
                (&mut self.0).add_rule(PathBeneath::new(opened, access)).map(drop)
            }
            _ => Ok(()),
        }
    }
}

fn system_paths() -> impl Iterator<Item = PathBuf> {
    let settings = entries(Path::new("/etc")).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start))
    });
    SYSTEM.iter().map(PathBuf::from).chain(settings)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
