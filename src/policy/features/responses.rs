//! Response patterns: the 3x3 stones round the last move, with the place of the reply among them.
//! Symmetric images share a number.

use super::{COMPASS, transform};
use crate::board::{Content, Neighbors8};

/// The number of response patterns that differ under the eight symmetries.
pub const RESPONSES: usize = 2490;

/// For each [`Neighbors8`] of the last move, the number of the response in each direction.
pub struct ResponseNumbers(Box<[[u16; 8]; 1 << 16]>);

impl ResponseNumbers {
    pub fn new() -> Self {
        let mut numbers: Box<[[u16; 8]; 1 << 16]> = bytemuck::zeroed_box();
        for (number, response) in (0..).zip(example_responses()) {
            for (ring, direction) in images(response) {
                numbers[usize::from(ring)][direction] = number;
            }
        }
        Self(numbers)
    }

    #[inline(always)]
    pub fn of(&self, ring: Neighbors8) -> [u16; 8] {
        self.0[usize::from(ring.0)]
    }
}

/// For each response's number, an example: the last move's [`Neighbors8`] and the reply's
/// direction.
pub fn example_responses() -> impl Iterator<Item = (u16, usize)> {
    let replies = |ring| Neighbors8(ring).find(Content::Empty).iter().map(move |to| (ring, to));
    (0..=u16::MAX)
        .filter(|&ring| Neighbors8(ring).is_possible())
        .flat_map(replies)
        .filter(|&response| images(response).all(|image| image >= response))
}

fn images((ring, reply): (u16, usize)) -> impl Iterator<Item = (u16, usize)> {
    /// Where each symmetry takes each direction.
    const TURNED: [[usize; 8]; 8] = {
        let (mut turned, mut index) = ([[0; 8]; 8], 0);
        while index < 512 {
            let (symmetry, from, to) = (index / 64, index / 8 % 8, index % 8);
            let image = transform(COMPASS[from], symmetry);
            if image.0 == COMPASS[to].0 && image.1 == COMPASS[to].1 {
                turned[symmetry][from] = to;
            }
            index += 1;
        }
        turned
    };
    TURNED.into_iter().map(move |turned| {
        ((0..8).map(|from| (ring >> (2 * from) & 3) << (2 * turned[from])).sum(), turned[reply])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_family_has_room_for_every_response() {
        assert_eq!(example_responses().count(), RESPONSES);
    }
}
