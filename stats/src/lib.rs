//! The statistics behind the arena's verdicts. Pure functions: no I/O and no games.
