//! Finds the sprites that were also in the last frame, though at another place in the list.
//!
//! When a column of tiles scrolls into view, or one bullet dies, every later sprite changes its
//! index. Reusing elements by index would rewrite them all.

use rustc_hash::FxHashMap;

/// An element that already shows a sprite of the new list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) old: usize,
    pub(crate) new: usize,
}

/// The elements to keep as they are, in order. It is empty where going by index is as cheap.
pub(crate) fn align(old: &[u64], new: &[u64]) -> Vec<Match> {
    let by_index = old.iter().zip(new).filter(|(old, new)| old == new).count();
    if by_index == old.len().min(new.len()) {
        return Vec::new();
    }
    let kept = longest_ordered(&all_matches(old, new));
    // A few of many moving sprites always land where others were. Keeping those would push the
    // elements between them about.
    let (mut shift, mut displaced) = (0, 0);
    for pair in &kept {
        let next = pair.old as isize - pair.new as isize;
        displaced += next.abs_diff(shift);
        shift = next;
    }
    if kept.len() >= by_index + displaced {
        kept
    } else {
        Vec::new()
    }
}

fn all_matches(old: &[u64], new: &[u64]) -> Vec<Match> {
    let pair = |old: Option<usize>, new| old.map(|old| Match { old, new });
    if let [key] = new {
        // Immediate mode comes here for every sprite.
        return Vec::from_iter(pair(old.iter().position(|old| old == key), 0));
    }
    let places: FxHashMap<u64, usize> = old.iter().copied().zip(0..old.len()).rev().collect();
    let found = new.iter().map(|key| places.get(key).copied());
    found
        .zip(0..)
        .filter_map(|(old, new)| pair(old, new))
        .collect()
}

/// The longest subsequence whose old indices rise, by patience sorting.
fn longest_ordered(matches: &[Match]) -> Vec<Match> {
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(matches.len());
    for (index, pair) in matches.iter().enumerate() {
        let length = ends.partition_point(|&end| matches[end].old < pair.old);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut chain: Vec<_> = backwards.map(|index| matches[index]).collect();
    chain.reverse();
    chain
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
        let kept = align(old, new);
        kept.iter().map(|pair| (pair.old, pair.new)).collect()
    }

    #[test]
    fn follows_a_removal_and_an_insertion() {
        assert_eq!(pairs(&[1, 2, 3, 4], &[2, 3, 4]), [(1, 0), (2, 1), (3, 2)]);
        assert_eq!(pairs(&[1, 2, 3], &[9, 1, 2, 3]), [(0, 1), (1, 2), (2, 3)]);
        assert_eq!(pairs(&[1, 2], &[2]), [(1, 0)]);
    }

    #[test]
    fn lets_the_one_that_jumped_go() {
        let kept = pairs(&[1, 2, 3, 4], &[4, 1, 2, 3]);
        assert_eq!(kept, [(0, 1), (1, 2), (2, 3)]);
    }

    #[test]
    fn ignores_a_chance_match() {
        assert_eq!(pairs(&[1, 2, 3, 4, 5], &[5, 6, 7, 8, 9]), []);
    }
}
