//! The local game once more, as plainly as possible, for the tests to check the solver against. It
//! lists every position that can be reached, and knows nothing of eyes or of which moves matter.

use std::collections::HashMap;

use super::node::KO_THREATS;

/// Points are bits, in rows of eight of which the last is never used.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub region: u64,
    /// The attacker's stones, then the defender's, with those outside the region.
    pub stones: [u64; 2],
    pub target: u64,
}

const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    stones: [u64; 2],
    survivors: u64,
    ko: u64,
    mover: u8,
    threats: [u8; 2],
}

fn beside(points: u64) -> u64 {
    points << 1 | points >> 1 | points << 8 | points >> 8
}

pub fn bits(points: u64) -> impl Iterator<Item = u64> {
    let rest = std::iter::successors(Some(points), |&rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}

/// Those of `stones` whose chains touch `liberties` or hold one of `immortal`.
fn breathing(stones: u64, liberties: u64, immortal: u64) -> u64 {
    let mut alive = stones & (beside(liberties) | immortal);
    while beside(alive) & stones & !alive != 0 {
        alive |= beside(alive) & stones;
    }
    alive
}

impl Shape {
    pub fn is_legal(&self) -> bool {
        self.stones.iter().all(|&stones| self.breathing(stones, self.stones) == stones)
    }

    /// How many of the four tests the target passes with the attacker first and with the defender
    /// first, unless there are too many positions.
    pub fn tests_passed(&self, most_positions: usize) -> Option<[usize; 2]> {
        let tests = [
            ([0, KO_THREATS], ATTACKER),
            ([0, 0], ATTACKER),
            ([KO_THREATS, 0], ATTACKER),
            ([KO_THREATS, 0], DEFENDER),
        ];
        let mut passed = [0; 2];
        for (test, (threats, achiever)) in tests.into_iter().enumerate() {
            let wins = self.achiever_wins(threats, achiever, most_positions)?;
            for first in [ATTACKER, DEFENDER] {
                if wins[first] == (achiever == DEFENDER) {
                    assert_eq!(passed[first], test, "{self:?}");
                    passed[first] += 1;
                }
            }
        }
        Some(passed)
    }

    /// Works backwards from the positions in which the goal is reached.
    fn achiever_wins(&self, threats: [u8; 2], achiever: usize, most: usize) -> Option<[bool; 2]> {
        let start =
            |mover| State { stones: self.stones, survivors: self.target, ko: 0, mover, threats };
        let mut states = vec![start(0), start(1)];
        let mut numbers = HashMap::from([(start(0), 0), (start(1), 1)]);
        let (mut parents, mut needed) = (vec![Vec::new(); 2], Vec::new());
        let (mut won, mut capturable) = (Vec::new(), HashMap::new());
        while let Some(&state) = states.get(needed.len()) {
            let number = needed.len();
            let is_reached = match achiever {
                ATTACKER => state.survivors == 0,
                _ => !self.is_capturable(state, &mut capturable),
            };
            let mut moves = 0;
            if is_reached {
                won.push(number);
            } else if state.survivors != 0 {
                for next in self.moves(state) {
                    let child = *numbers.entry(next).or_insert_with(|| {
                        states.push(next);
                        parents.push(Vec::new());
                        states.len() - 1
                    });
                    parents[child].push(number);
                    moves += 1;
                }
            }
            needed.push(if is_reached {
                0
            } else if usize::from(state.mover) == achiever {
                1
            } else {
                moves.max(1)
            });
            (states.len() <= most).then_some(())?;
        }
        while let Some(number) = won.pop() {
            for &parent in &parents[number] {
                needed[parent] -= 1;
                won.extend((needed[parent] == 0).then_some(parent));
            }
        }
        Some([needed[0] <= 0, needed[1] <= 0])
    }

    /// Whether the attacker can capture the target while the defender only passes.
    fn is_capturable(&self, state: State, known: &mut HashMap<State, bool>) -> bool {
        let state = State { ko: 0, mover: ATTACKER as u8, threats: [0; 2], ..state };
        if state.survivors == 0 {
            return true;
        }
        known.get(&state).copied().unwrap_or_else(|| {
            let mut moves = self.moves(state).filter(|next| next.stones != state.stones);
            let is_capturable = moves.any(|next| self.is_capturable(next, known));
            known.insert(state, is_capturable);
            is_capturable
        })
    }

    fn moves(&self, state: State) -> impl Iterator<Item = State> {
        let mover = usize::from(state.mover);
        let passed = State { ko: 0, mover: 1 - state.mover, ..state };
        let stone = move |point: u64| {
            let mut next = passed;
            if point == state.ko {
                next.threats[mover] = next.threats[mover].checked_sub(1)?;
            }
            next.stones[mover] |= point;
            next.stones[1 - mover] = self.breathing(next.stones[1 - mover], next.stones);
            next.survivors &= next.stones[DEFENDER];
            let captured = state.stones[1 - mover] & !next.stones[1 - mover];
            let open = (self.region | next.stones[mover]) & !next.stones[1 - mover];
            if captured.count_ones() == 1 && beside(point) & open == captured {
                next.ko = captured;
            }
            (self.breathing(next.stones[mover], next.stones) == next.stones[mover]).then_some(next)
        };
        let mut pass = passed;
        if mover == DEFENDER && state.ko == 0 {
            pass.threats[DEFENDER] = 0;
        }
        bits(self.empty(state.stones)).filter_map(stone).chain([pass])
    }

    fn empty(&self, stones: [u64; 2]) -> u64 {
        self.region & !stones[0] & !stones[1]
    }

    fn breathing(&self, own: u64, stones: [u64; 2]) -> u64 {
        breathing(own, self.empty(stones), !self.region)
    }
}
