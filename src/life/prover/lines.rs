//! From the search's answers of yes and no to fates, key moves and lines of play.

use std::cmp::Reverse;

use super::search::{Choice, ProofSearch, Question, Reader};
use super::{Allowance, Enclosure, Fate, PointSet, points_of};
use crate::board::with_geometry;
use crate::go::{Color, Move, Point, Position, Size};

const LONGEST_LINE: usize = 21;
/// How many of the loser's most stubborn moves are tried for a line, to find one that needs an answer.
const THREATS_TRIED: usize = 4;

/// Answers questions about one enclosure, each with the help of all the earlier ones.
pub struct Prover {
    reader: Box<dyn Reader>,
    defender: Color,
    /// The search sees only the region and its border, since a small board is faster. This is the
    /// lower left corner of that part.
    origin: Point,
}

impl Prover {
    /// `ban` is a ko that a player who starts may not retake. `priors` order the moves.
    pub fn new(
        enclosure: &Enclosure,
        ban: Option<(Color, Point)>,
        priors: &[(Color, Point, f32)],
        table_bytes: usize,
    ) -> Self {
        let Enclosure { ref position, defender, target, region } = *enclosure;
        let mut shown = points_of(region.dilate() & PointSet::of_points(position.size().points()));
        let [columns, rows] = [Point::column, Point::row].map(|axis| {
            shown.sort_by_key(|&point| axis(point));
            (axis(shown[0]), axis(shown[shown.len() - 1]) + 1 - axis(shown[0]))
        });
        let origin = Point::at(columns.0, rows.0);
        let inward = |point| inward(point, origin);
        let size = Size::new(columns.1, rows.1).expect("a point and its neighbours make a board");
        let mut part = Position::empty(size);
        shown.into_iter().for_each(|point| part.set(inward(point), position.at(point)));
        let is_inside = |point| !(region & PointSet::of_points([point].into_iter())).is_empty();
        let ban = ban.filter(|ban| is_inside(ban.1)).map(|(color, point)| (color, inward(point)));
        let priors = priors.iter().filter(|prior| is_inside(prior.1));
        let priors: Vec<_> =
            priors.map(|&(color, point, prior)| (color, inward(point), prior)).collect();
        let [target, region] =
            [target, region].map(|set| PointSet::of_points(points_of(set).into_iter().map(inward)));
        let part = Enclosure { position: part, defender, target, region };
        let reader: Box<dyn Reader> = with_geometry!(size, G => Box::new(ProofSearch::<G>::new(part, ban, &priors, table_bytes)));
        Self { reader, defender, origin }
    }

    /// The target's fate once `first` has begun these `moves`. A good `guess` saves work.
    pub fn fate(
        &mut self,
        first: Color,
        moves: &[Move],
        guess: Fate,
        allowance: &mut Allowance,
    ) -> Option<Fate> {
        let (mut worst, mut best) = (Fate::Dies, Fate::Lives);
        let order = match guess >= Fate::Seki {
            true => [Fate::Seki, Fate::Lives, Fate::KoAttackerFirst, Fate::KoDefenderFirst],
            false => [Fate::KoAttackerFirst, Fate::Seki, Fate::Lives, Fate::KoDefenderFirst],
        };
        for at_least in order {
            if worst < at_least && at_least <= best {
                match self.holds(Question { first, moves, at_least }, allowance)? {
                    true => worst = at_least,
                    false => best = Fate::ALL[at_least as usize - 1],
                }
            }
        }
        Some(worst)
    }

    /// Whether the last of the `moves` gets its player `fate`, or something better.
    pub fn gets(
        &mut self,
        first: Color,
        moves: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Option<bool> {
        let player = !mover_after(first, moves);
        let Some(at_least) = self.bound(player, fate) else { return Some(true) };
        Some(
            self.holds(Question { first, moves, at_least }, allowance)?
                == (player == self.defender),
        )
    }

    /// The first moves that get `fate`, as far as the allowance goes, and whether those are all.
    pub fn key_moves(
        &mut self,
        first: Color,
        fate: Fate,
        allowance: &mut Allowance,
    ) -> (Vec<Move>, bool) {
        let (mut moves, mut are_all) = (Vec::new(), true);
        for choice in self.choices(first, &[], fate) {
            let mv = Move::Play(choice.point);
            match self.gets(first, &[mv], fate, allowance) {
                Some(works) => moves.extend(works.then_some(mv)),
                None => are_all = false,
            }
        }
        (moves, are_all)
    }

    /// The first moves that may still be the best, by what has been read so far: those that are known
    /// to get a clean result, or else those that still may; and if none can, the same for a ko.
    pub fn open_moves(&mut self, first: Color) -> Vec<Move> {
        let aims = match first == self.defender {
            true => [Fate::Seki, Fate::KoAttackerFirst],
            false => [Fate::Dies, Fate::KoDefenderFirst],
        };
        for aim in aims {
            let choices = self.choices(first, &[], aim);
            if let Some(best) =
                choices.first().map(|best| best.wins).filter(|&wins| wins != Some(false))
            {
                let as_good = choices.iter().filter(|choice| choice.wins == best);
                return as_good.map(|choice| Move::Play(choice.point)).collect();
            }
        }
        Vec::new()
    }

    /// The first moves that do not get `fate`, by what has been read so far.
    pub fn failing_moves(&mut self, first: Color, fate: Fate) -> Vec<Move> {
        let choices = self.choices(first, &[], fate).into_iter();
        choices.filter(|it| it.wins == Some(false)).map(|it| Move::Play(it.point)).collect()
    }

    /// `start`, and the best play after it, which leads to `fate`. It ends when a ko is taken, or
    /// when no move needs an answer.
    pub fn line(
        &mut self,
        first: Color,
        start: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Vec<Move> {
        let mut line = start.to_vec();
        while line.len() < LONGEST_LINE
            && !(fate.is_ko() && self.ends_by_taking_ko(first, &line, fate))
            && let Some(mv) = self.next_move(first, &line, fate, allowance)
        {
            line.push(mv);
        }
        line
    }

    fn next_move(
        &mut self,
        first: Color,
        line: &[Move],
        fate: Fate,
        allowance: &mut Allowance,
    ) -> Option<Move> {
        let then = |more: &[Move]| [line, more].concat();
        let choices = self.choices(first, line, fate);
        let mut moves = choices.iter().map(|choice| Move::Play(choice.point));
        if self.bound(mover_after(first, line), fate).is_none() {
            return moves.take(THREATS_TRIED).find(|&mv| {
                self.gets(first, &then(&[mv, Move::Pass]), fate, allowance) == Some(false)
            });
        }
        if !fate.is_ko() && self.gets(first, &then(&[Move::Pass]), fate, allowance) == Some(true) {
            return None;
        }
        moves.find(|&mv| self.gets(first, &then(&[mv]), fate, allowance) == Some(true))
    }

    fn ends_by_taking_ko(&mut self, first: Color, line: &[Move], fate: Fate) -> bool {
        line.split_last().is_some_and(|(&last, before)| {
            let choices = self.choices(first, before, fate);
            choices.iter().any(|choice| choice.takes_ko && Move::Play(choice.point) == last)
        })
    }

    /// The stones that can follow `moves` on the way to `fate`: the quickest wins, then those that
    /// have not been read, then the most stubborn losses.
    fn choices(&mut self, first: Color, moves: &[Move], fate: Fate) -> Vec<Choice> {
        let mover = mover_after(first, moves);
        let bound = self.bound(mover, fate).or(self.bound(!mover, fate));
        let at_least = bound.expect("no fate is the worst for both players");
        let mut choices =
            self.reader.choices(Question { first, moves: &self.inward(moves), at_least });
        choices.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        choices.sort_by_key(|choice| match choice.wins {
            Some(true) => (0, Reverse(u32::MAX - choice.work)),
            None => (1, Reverse(0)),
            Some(false) => (2, Reverse(choice.work)),
        });
        for Choice { point, .. } in &mut choices {
            *point =
                Point::at(point.column() + self.origin.column(), point.row() + self.origin.row());
        }
        choices
    }

    /// The fate that the defender must reach, or the attacker deny, in order to get `fate`. There is
    /// none for a player who has nothing to lose.
    fn bound(&self, player: Color, fate: Fate) -> Option<Fate> {
        if player == self.defender {
            (fate > Fate::Dies).then_some(fate)
        } else {
            fate.next_better()
        }
    }

    fn holds(&mut self, question: Question<'_>, allowance: &mut Allowance) -> Option<bool> {
        self.reader.holds(Question { moves: &self.inward(question.moves), ..question }, allowance)
    }

    fn inward(&self, moves: &[Move]) -> Vec<Move> {
        let moved = |mv: &Move| mv.point().map(|point| inward(point, self.origin));
        moves.iter().map(|mv| moved(mv).map_or(Move::Pass, Move::Play)).collect()
    }
}

fn inward(point: Point, origin: Point) -> Point {
    Point::at(point.column() - origin.column(), point.row() - origin.row())
}

fn mover_after(first: Color, moves: &[Move]) -> Color {
    if moves.len().is_multiple_of(2) { first } else { !first }
}
