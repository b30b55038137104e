use arena_stats::{Bound, Encounter, Layout, Rating, Ratings, Sheet};

use crate::assert_near;

/// Rates agents from `(a, b, a's wins, a's losses)`.
fn rate(
    agents: usize,
    baseline: Option<usize>,
    results: &[(usize, usize, u64, u64)],
) -> Vec<Option<Rating>> {
    let sheet = |&(_, _, wins, losses): &(usize, usize, u64, u64)| {
        let mut sheet = Sheet::new(Layout::PAIRS, true);
        (0..wins + losses).for_each(|game| sheet.record(game, if game < wins { 2 } else { 0 }));
        sheet
    };
    let sheets: Vec<Sheet> = results.iter().map(sheet).collect();
    let encounters = results.iter().zip(&sheets);
    let encounters =
        encounters.map(|(&(a, b, ..), sheet)| Encounter { a, b, sheet, single_trial: false });
    let ratings = Ratings::fit(agents, &encounters.collect::<Vec<_>>(), baseline);
    (0..agents).map(|agent| ratings.rating(agent, 0.05)).collect()
}

fn elo(ratings: &[Option<Rating>]) -> Vec<Option<i64>> {
    ratings.iter().map(|rating| rating.map(|rating| rating.elo.round() as i64)).collect()
}

fn bounds(ratings: &[Option<Rating>]) -> Vec<Option<Bound>> {
    ratings.iter().map(|rating| rating.unwrap().bound).collect()
}

#[test]
fn three_quarters_against_two_others_is_191() {
    let results = [(0, 1, 15, 5), (0, 2, 15, 5), (1, 2, 10, 10)];
    assert_eq!(elo(&rate(3, Some(2), &results)), [191, 0, 0].map(Some));
    assert_eq!(elo(&rate(3, None, &results)), [127, -64, -64].map(Some));
}

#[test]
fn the_interval_of_one_match_is_that_of_its_pairs() {
    // 3,000 pairs won and 1,000 lost: an error of sqrt(1/3000 + 1/1000) in log-odds.
    let rating = rate(2, Some(1), &[(0, 1, 6000, 2000)])[0].unwrap();
    assert_near(rating.high.unwrap() - rating.elo, 1.9606 * 0.036_515 * 173.718, 0.01);
}

#[test]
fn a_perfect_score_is_a_finite_bound() {
    let ratings = rate(4, Some(1), &[(0, 1, 20, 0), (1, 2, 20, 0), (0, 3, 20, 0)]);
    assert_eq!(elo(&ratings), [763, 0, -645, 118].map(Some));
    assert_eq!(elo(&rate(2, Some(1), &[(0, 1, 20, 0)])), [645, 0].map(Some), "20½ to ½");
    assert_eq!(bounds(&ratings), [Some(Bound::Lower), None, Some(Bound::Upper), Some(Bound::Open)]);
    let best = ratings[0].unwrap();
    // Ten pairs won of ten show a lead of at least 140 Elo by Clopper-Pearson, and no more.
    let (worst, alone) = (ratings[2].unwrap(), rate(2, Some(1), &[(0, 1, 20, 0)])[0].unwrap());
    let ends =
        [best.low, best.high, worst.low, worst.high, alone.low].map(|end| end.map(f64::round));
    assert_eq!(ends, [Some(140.0), None, None, Some(-140.0), Some(140.0)]);
    assert_eq!(bounds(&rate(2, None, &[(0, 1, 20, 0)])), [Bound::Lower, Bound::Upper].map(Some));
}

#[test]
fn an_even_match_has_an_interval_with_width() {
    let rating = rate(2, Some(1), &[(0, 1, 1, 1)])[0].unwrap();
    assert!(rating.low.unwrap() < -100.0 && rating.high.unwrap() > 100.0);
}

#[test]
fn agents_that_nothing_connects_have_no_rating() {
    let results = [(0, 1, 15, 5), (2, 3, 10, 10), (3, 4, 10, 10), (1, 2, 0, 0)];
    assert_eq!(elo(&rate(6, Some(1), &results)), [Some(191), Some(0), None, None, None, None]);
    assert_eq!(elo(&rate(6, Some(5), &results)), [None, None, Some(0), Some(0), Some(0), None]);
    assert_eq!(elo(&rate(2, None, &[])), [None; 2]);
}

#[test]
fn a_ladder_of_perfect_scores_keeps_its_order() {
    let results: Vec<_> = (0..60).flat_map(|a| (a + 1..60).map(move |b| (a, b, 200, 0))).collect();
    let ratings: Vec<Rating> = rate(60, Some(59), &results).into_iter().flatten().collect();
    assert!(
        ratings.windows(2).all(|two| two[0].elo > two[1].elo && two[0].low.unwrap().is_finite())
    );
}
