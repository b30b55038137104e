//! The state that libraries in one process would share: the C library's random numbers, and the
//! floating-point modes.

use std::ffi::{c_char, c_int, c_uint};

/// Room for any system's `fenv_t`.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct FloatEnvironment([u64; 8]);

unsafe extern "C" {
    fn fegetenv(environment: *mut FloatEnvironment) -> c_int;
    fn fesetenv(environment: *const FloatEnvironment) -> c_int;
    fn initstate(seed: c_uint, table: *mut c_char, bytes: usize) -> *mut c_char;
    fn setstate(table: *mut c_char) -> *mut c_char;
    fn srandom(seed: c_uint);
}

/// One library's own state, which is the process's only during [`Self::enter`].
pub struct LibcState {
    /// `None` for a library that calls none of them, as switching takes time.
    generators: Option<Generators>,
    /// `None` while they are the usual ones.
    float_modes: Option<FloatEnvironment>,
    usual_modes: (u64, FloatEnvironment),
}

struct Generators {
    /// The table of `rand` and `random`: `_own`, unless the library has set another.
    table: *mut c_char,
    _own: Vec<u32>,
    drand48: [u16; 3],
}

impl LibcState {
    /// As a new process has it.
    pub fn new(with_generators: bool) -> Self {
        let generators = with_generators.then(Generators::new);
        Self { generators, float_modes: None, usual_modes: (float_modes(), float_environment()) }
    }

    /// New generators, with these floating-point modes.
    pub fn renewed(&self) -> Self {
        Self { float_modes: self.float_modes, ..Self::new(self.generators.is_some()) }
    }

    /// Does what `srand(seed)` and `srand48(seed)` would.
    pub fn seed(&mut self, seed: u32) {
        if self.generators.is_some() {
            // SAFETY: these only write the generators' state.
            self.enter(|| unsafe {
                srandom(seed);
                libc::srand48(seed as libc::c_long);
            });
        }
    }

    #[inline]
    pub fn enter<T>(&mut self, call: impl FnOnce() -> T) -> T {
        self.generators.iter_mut().for_each(Generators::swap);
        if let Some(own) = self.float_modes.take() {
            set_float_environment(&own);
        }
        let result = call();
        if float_modes() != self.usual_modes.0 {
            self.float_modes = Some(float_environment());
            set_float_environment(&self.usual_modes.1);
        }
        self.generators.iter_mut().for_each(Generators::swap);
        result
    }
}

impl Generators {
    fn new() -> Self {
        // The C library's own table has 128 bytes, and starts from the seed 1.
        let mut own = vec![0_u32; 32];
        // SAFETY: the table is that large and aligned, and the earlier one is put back at once.
        let table = unsafe { setstate(initstate(1, own.as_mut_ptr().cast(), 128)) };
        Self { table, _own: own, drand48: [0; 3] }
    }

    /// Trades these for the process's.
    fn swap(&mut self) {
        // SAFETY: both tables are ones that the C library has used, and `seed48` returns three
        // numbers.
        unsafe {
            self.table = setstate(self.table);
            self.drand48 = libc::seed48(self.drand48.as_mut_ptr()).cast::<[u16; 3]>().read();
        }
    }
}

fn float_environment() -> FloatEnvironment {
    let mut environment = FloatEnvironment::default();
    // SAFETY: there is room for a `fenv_t`.
    unsafe { fegetenv(&mut environment) };
    environment
}

fn set_float_environment(environment: &FloatEnvironment) {
    // SAFETY: it came from `fegetenv`.
    unsafe { fesetenv(environment) };
}

/// The rounding mode, flushing to zero and the traps. `fegetenv` is too slow for every move.
#[cfg(target_arch = "x86_64")]
#[inline]
fn float_modes() -> u64 {
    const STATUS_FLAGS: u32 = 0x3f;
    let (mut sse, mut x87) = (0_u32, 0_u16);
    // SAFETY: each instruction writes one of the two variables.
    unsafe {
        std::arch::asm!("stmxcsr [{}]", "fnstcw [{}]", in(reg) &mut sse, in(reg) &mut x87, options(nostack));
    }
    u64::from(sse & !STATUS_FLAGS) << 16 | u64::from(x87)
}

/// Elsewhere, a `fenv_t` starts with its control register.
#[cfg(not(target_arch = "x86_64"))]
fn float_modes() -> u64 {
    float_environment().0[0] & u64::from(u32::MAX)
}
