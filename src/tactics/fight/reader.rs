//! Reads a fight down to the positions that can be counted.

use super::Fight;
use super::count::Liberties;
use super::moves::{MAX_IRREGULAR, Moves};
use super::node::{Node, Step};
use super::table::{Answer, FightTable};
use crate::board::{Bitboard, Board, BoardTier, Cell, Geometry};
use crate::go::Color;

/// A longer line than this is taken to go round in a cycle.
const MAX_DEPTH: usize = 64;
/// No chain in a fight holds out this long by liberties alone.
const MAX_LEAD: u8 = 24;

/// The most that a colour is sure to get from a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Nothing is sure: it loses the fight, or the result is unknown.
    Nothing,
    /// Its own chain lives, perhaps in seki.
    Lives,
    /// It captures the enemy's chain.
    Kills,
}

/// Answers questions about fights. An answer is `None` if the reader ran out of nodes. What it read
/// is kept in the table, so asking again with more nodes goes on from there.
pub struct Reader<'a, G: Geometry> {
    table: &'a FightTable,
    tier: BoardTier<G>,
    /// How many more positions it may read. Counting, and what the table holds, are free.
    pub nodes: u32,
    /// The keys of the line that is being read.
    line: [u64; MAX_DEPTH],
}

impl<'a, G: Geometry> Reader<'a, G> {
    pub fn new(table: &'a FightTable, board: &Board<G>, nodes: u32) -> Self {
        Self { table, tier: board.tier(), nodes, line: [0; MAX_DEPTH] }
    }

    /// What `color` is sure to get, with the board's player to move.
    pub fn standing(
        &mut self,
        board: &Board<G>,
        fight: &Fight<G>,
        color: Color,
    ) -> Option<Standing> {
        self.standing_at(&self.start(board, fight), color)
    }

    /// The stone that the mover has to play now, so as not to lose what it is sure of.
    pub fn urgent_move(&mut self, board: &Board<G>, fight: &Fight<G>) -> Option<Cell> {
        self.move_unless_it_can_wait(board, fight, true)
    }

    /// The same for a playout, which also answers a move in the fight if it cannot tell whether it
    /// has to. A needless answer to a needless move costs nothing.
    pub fn answer(&mut self, board: &Board<G>, fight: &Fight<G>) -> Option<Cell> {
        self.move_unless_it_can_wait(board, fight, !fight.zone.contains(board.recent(0)))
    }

    /// Whether the fate of a group without a rival is known.
    pub fn knows_fate(&mut self, board: &Board<G>, fight: &Fight<G>) -> bool {
        let node = self.start(board, fight);
        let killer = if fight.anchors[Color::Black as usize] == Cell::NOWHERE {
            Color::Black
        } else {
            Color::White
        };
        matches!(self.read(&node, killer, 0), Some(Answer::Yes | Answer::No))
    }

    /// The next stone in the capture of the enemy's chain, if the mover is sure of that.
    pub fn killing_move(&mut self, board: &Board<G>, fight: &Fight<G>) -> Option<Cell> {
        let node = self.start(board, fight);
        let kills = self.secures(&node, node.mover(), Standing::Kills)?;
        if kills { self.best_move(board, &node, Standing::Kills) } else { None }
    }

    /// Those of the empty `cells` on which a stone is known to lose what the mover is sure of.
    pub fn harmful_moves(
        &mut self,
        board: &Board<G>,
        fight: &Fight<G>,
        cells: Bitboard<G>,
    ) -> Bitboard<G> {
        let (node, mut harmful) = (self.start(board, fight), Bitboard::EMPTY);
        let standing = self.standing_at(&node, node.mover()).unwrap_or(Standing::Nothing);
        for cell in cells.cells() {
            harmful.insert_if(cell, self.keeps(&node, standing, cell) == Some(false));
        }
        harmful
    }

    /// How many more outside liberties the enemy's chain could have, and still be captured by
    /// `killer`, who wins the race. It is `Some(None)` if no number would save that chain.
    pub fn lead(
        &mut self,
        board: &Board<G>,
        fight: &Fight<G>,
        killer: Color,
    ) -> Option<Option<u8>> {
        let mut node = self.start(board, fight);
        for lead in 0..MAX_LEAD {
            node.spare[!killer as usize] = lead + 1;
            if !self.secures(&node, killer, Standing::Kills)? {
                return Some(Some(lead));
            }
        }
        Some(None)
    }

    fn move_unless_it_can_wait(
        &mut self,
        board: &Board<G>,
        fight: &Fight<G>,
        waits_in_doubt: bool,
    ) -> Option<Cell> {
        let node = self.start(board, fight);
        let standing = self.standing_at(&node, node.mover())?;
        let can_wait = self.keeps(&node, standing, Cell::PASS).unwrap_or(waits_in_doubt);
        if can_wait { None } else { self.best_move(board, &node, standing) }
    }

    fn standing_at(&mut self, node: &Node<G>, color: Color) -> Option<Standing> {
        if self.secures(node, color, Standing::Kills)? {
            return Some(Standing::Kills);
        }
        let lives = self.secures(node, color, Standing::Lives)?;
        Some(if lives { Standing::Lives } else { Standing::Nothing })
    }

    /// Whether the mover is still sure of `standing` after playing `cell`, or passing.
    fn keeps(&mut self, node: &Node<G>, standing: Standing, cell: Cell) -> Option<bool> {
        if standing == Standing::Nothing
            || standing == Standing::Lives && node.chains[node.mover() as usize].is_empty()
        {
            return Some(true);
        }
        match self.step(node, cell) {
            Step::Illegal => Some(false),
            Step::Captures => Some(true),
            Step::Leads(next) => self.secures(&next, node.mover(), standing),
        }
    }

    /// A stone by which the mover keeps `standing`, if one is found.
    fn best_move(&mut self, board: &Board<G>, node: &Node<G>, standing: Standing) -> Option<Cell> {
        let killer = if standing == Standing::Kills { node.mover() } else { !node.mover() };
        let moves = self.tier.run(
            #[inline(always)]
            || Some(Moves::new(node, &Liberties::of(node)?, killer)),
        )?;
        let mut stones = moves.iter().filter(|&cell| cell != Cell::PASS && board.is_legal(cell));
        stones.find(|&cell| self.keeps(node, standing, cell) == Some(true))
    }

    fn secures(&mut self, node: &Node<G>, color: Color, standing: Standing) -> Option<bool> {
        let has_chain = !node.chains[color as usize].is_empty();
        Some(match standing {
            Standing::Nothing => true,
            Standing::Lives => !has_chain || self.read(node, !color, 0)? == Answer::No,
            Standing::Kills => self.read(node, color, 0)? == Answer::Yes,
        })
    }

    /// Whether `killer` captures the enemy's chain before its own is captured.
    #[inline(never)]
    fn read(&mut self, node: &Node<G>, killer: Color, depth: usize) -> Option<Answer> {
        if node.chains[!killer as usize].is_empty() {
            return Some(Answer::No);
        }
        self.tier.run(
            #[inline(always)]
            || {
                let Some(liberties) = Liberties::of(node) else { return Some(Answer::Unsure) };
                if !node.has_atari()
                    && let Some(captures) = liberties.count(node, killer)
                {
                    return Some(if captures { Answer::Yes } else { Answer::No });
                }
                let key = liberties.key(node, killer);
                if let Some(answer) = self.table.get(key) {
                    return Some(answer);
                }
                let repeats = depth == MAX_DEPTH || self.line[..depth].contains(&key);
                if repeats || liberties.irregular.len() > MAX_IRREGULAR {
                    return Some(Answer::Unsure);
                }
                self.nodes = self.nodes.checked_sub(1)?;
                self.line[depth] = key;
                let moves = Moves::new(node, &liberties, killer);
                let answer = self.best_of(&moves, node, killer, depth)?;
                self.table.set(key, answer);
                Some(answer)
            },
        )
    }

    fn best_of(
        &mut self,
        moves: &Moves,
        node: &Node<G>,
        killer: Color,
        depth: usize,
    ) -> Option<Answer> {
        let (win, loss) = match node.mover() == killer {
            true => (Answer::Yes, Answer::No),
            false => (Answer::No, Answer::Yes),
        };
        // A player who may not retake a ko yet could do so after a threat elsewhere.
        let mut best = if node.zone.contains(node.position.ko) { Answer::Unsure } else { loss };
        for cell in moves.iter() {
            let answer = match self.step(node, cell) {
                Step::Illegal => continue,
                Step::Captures => win,
                Step::Leads(next) => self.read(&next, killer, depth + 1)?,
            };
            if answer == win {
                return Some(win);
            }
            best = if answer == loss { best } else { answer };
        }
        Some(best)
    }

    #[inline(never)]
    fn start(&self, board: &Board<G>, fight: &Fight<G>) -> Node<G> {
        self.tier.run(
            #[inline(always)]
            || Node::new(board, fight),
        )
    }

    #[inline(never)]
    fn step(&self, node: &Node<G>, cell: Cell) -> Step<G> {
        self.tier.run(
            #[inline(always)]
            || node.after(cell),
        )
    }
}
