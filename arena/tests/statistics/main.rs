//! The report's own code, fed with simulated games. The tests are short runs of the experiments,
//! and `docs/statistics.md` gives the command and the figures of the full ones.

mod accuracy;
mod equal_agents;
mod formats;
mod league_simulator;
mod leagues;
mod simulator;
mod table_rates;
mod table_simulator;
mod tables;
mod verdicts;

/// These take minutes, even in a release build.
mod in_full {
    use super::{accuracy, equal_agents, leagues, table_rates};

    const RUNS: u64 = 2000;

    #[test]
    #[ignore = "slow"]
    fn false_winners() {
        assert_eq!(equal_agents::measure(RUNS, 1000, 0.05), [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn known_strengths() {
        let mut misses = accuracy::coverage(RUNS, 0.93..=0.97);
        misses.extend(accuracy::sprt_errors(RUNS, 10.0));
        misses.extend(accuracy::economy(RUNS));
        misses.extend(accuracy::planned_power(RUNS));
        assert_eq!(misses, [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn at_tables() {
        let mut misses = table_rates::false_winners(200, 0.05);
        misses.extend(table_rates::in_one_order(200));
        misses.extend(table_rates::power(200));
        misses.extend(table_rates::coverage(200, 0.93));
        assert_eq!(misses, [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn places_of_equals() {
        assert_eq!(leagues::among_equals(100, 0.05), [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn places_of_many_equals() {
        assert_eq!(leagues::among_many_equals(100, 0.05), None);
    }

    #[test]
    #[ignore = "slow"]
    fn places_and_ratings() {
        let mut misses = leagues::ranges(200, 0.95);
        misses.extend(leagues::sparse_ratings(200, 0.93..=0.97));
        assert_eq!(misses, [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn the_best_of_32() {
        assert_eq!(leagues::finding_the_best(20, 32, 0.2), [""; 0]);
    }

    #[test]
    #[ignore = "slow"]
    fn the_order_of_100() {
        leagues::against_a_round_robin(5);
    }

    #[test]
    #[ignore = "a benchmark"]
    fn speed() {
        accuracy::print_speed();
    }
}
