use arena_stats::Spsa;

use crate::assert_near;

/// Fishtest keeps `a` and `c`, and works each pair's gains out from those.
#[test]
fn the_gains_are_fishtests() {
    let spsa = Spsa { pairs: 5000, min: -1e3, max: 1e3, c_end: 4.0, r_end: 0.002 };
    let (c, a) = (4.0 * 5000f64.powf(0.101), 0.002 * 16.0 * 5500f64.powf(0.602));
    for k in [1.0, 2.0, 777.0, 5000.0f64] {
        let c_k = c / k.powf(0.101);
        let r_k = a / (500.0 + k).powf(0.602) / c_k.powi(2);
        let [first, second] = spsa.candidates(10.0, k as u64 - 1, -1.0);
        assert_near(first, 10.0 - c_k, 1e-12);
        assert_near(second, 10.0 + c_k, 1e-12);
        assert_near(spsa.updated(10.0, k as u64 - 1, -1.0, 2.0), 10.0 - 2.0 * r_k * c_k, 1e-12);
    }
    assert_eq!(spsa.candidates(999.0, 4999, 1.0), [1000.0, 995.0]);
    assert_eq!(spsa.updated(-1e3, 0, 1.0, -2.0), -1e3);
}
