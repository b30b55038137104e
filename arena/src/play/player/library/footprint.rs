//! What a library may do to its process, told from the symbols and libraries that it needs.

use elf::ElfBytes;
use elf::abi::{DT_NEEDED, SHF_WRITE, STB_GNU_UNIQUE};
use elf::endian::AnyEndian;

/// The generators that [`LibcState`](crate::os::LibcState) keeps apart.
const GENERATORS: &str = "rand srand random srandom initstate setstate drand48 lrand48 mrand48 \
                          srand48 seed48";

/// Calls that change the process for every library in it, or that copy it.
const PROCESS_WIDE: &str = "setenv putenv unsetenv clearenv chdir fchdir chroot umask setlocale \
    uselocale _ZNSt6locale6globalERKS_ fork vfork _Fork clone daemon system popen posix_spawn \
    posix_spawnp signal __sysv_signal sigaction alarm ualarm setitimer timer_create setrlimit \
    setrlimit64 nice setpriority sched_setaffinity pthread_setaffinity_np dup2 dup3 freopen \
    freopen64 dlopen dlmopen lcong48 bsd_signal sysv_signal sigset prlimit prlimit64 \
    sched_setscheduler";

const THREADS: &str = "pthread_create thrd_create";
const CPP_THREADS: &str = "_ZNSt6thread15_M_start_thread";

/// Any other library would be loaded once for all agents, with one set of globals.
const RUNTIME: &str = "libc.so libm.so libmvec.so libdl.so librt.so libpthread.so libgcc_s.so \
                       libstdc++.so ld-linux";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    pub uses_c_random: bool,
    /// It could change how another library in its process plays.
    pub needs_own_process: bool,
}

impl Footprint {
    const UNKNOWN: Self = Self { uses_c_random: true, needs_own_process: true };

    pub fn of(library: &[u8]) -> Self {
        Self::read(library).unwrap_or(Self::UNKNOWN)
    }

    fn read(library: &[u8]) -> Option<Self> {
        let file = ElfBytes::<AnyEndian>::minimal_parse(library).ok()?;
        let (symbols, names) = file.dynamic_symbol_table().ok()??;
        for needed in file.dynamic().ok()??.iter().filter(|entry| entry.d_tag == DT_NEEDED) {
            let name = names.get(needed.d_val() as usize).ok()?;
            RUNTIME.split(' ').find(|runtime| name.starts_with(runtime))?;
        }
        let (mut footprint, mut has_threads) = (Self::default(), false);
        for symbol in symbols.iter() {
            if symbol.is_undefined() {
                let name = names.get(symbol.st_name as usize).ok()?;
                let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
                footprint.uses_c_random |= is_in(GENERATORS);
                footprint.needs_own_process |= is_in(PROCESS_WIDE);
                has_threads |= is_in(THREADS) || name.starts_with(CPP_THREADS);
            } else if symbol.st_bind() == STB_GNU_UNIQUE {
                // The loader makes C++'s inline and template statics one for the whole process.
                let section = file.section_headers()?.get(symbol.st_shndx.into()).ok()?;
                footprint.needs_own_process |= section.sh_flags & u64::from(SHF_WRITE) != 0;
            }
        }
        // A thread of its own could draw from its opponent's generator.
        footprint.needs_own_process |= has_threads && footprint.uses_c_random;
        Some(footprint)
    }
}
