//! Sets of game numbers, as ranges in rising order that do not overlap.

use std::ops::Range;

pub type Spans = Vec<Range<u64>>;

pub fn union(spans: impl IntoIterator<Item = Range<u64>>) -> Spans {
    let mut spans: Spans = spans.into_iter().filter(|span| !span.is_empty()).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    spans
}

/// The parts of `spans` that lie in `bounds`.
pub fn within(spans: &[Range<u64>], bounds: &Range<u64>) -> Spans {
    let first = spans.partition_point(|span| span.end <= bounds.start);
    let touching = spans[first..].iter().take_while(|span| span.start < bounds.end);
    let parts = touching.map(|span| span.start.max(bounds.start)..span.end.min(bounds.end));
    parts.filter(|part| !part.is_empty()).collect()
}

pub fn without(spans: &[Range<u64>], others: &[Range<u64>]) -> Spans {
    let mut left = Vec::new();
    for span in spans {
        let mut next = span.start;
        for hole in within(others, span) {
            left.push(next..hole.start);
            next = hole.end;
        }
        left.push(next..span.end);
    }
    left.retain(|span| !span.is_empty());
    left
}

pub fn count(spans: &[Range<u64>]) -> u64 {
    spans.iter().map(|span| span.end - span.start).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_join_and_part() {
        let spans = union([7..9, 0..2, 2..5, 3..4, 6..6]);
        assert_eq!(spans, [0..5, 7..9]);
        assert_eq!(within(&spans, &(4..8)), [4..5, 7..8]);
        assert_eq!(without(&spans, &[1..2, 4..8]), [0..1, 2..4, 8..9]);
        assert_eq!(count(&spans), 7);
    }
}
