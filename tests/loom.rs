//! The tree's claim-and-publish under every interleaving and memory order that loom explores.

#[allow(dead_code, reason = "only the concurrent part is checked")]
#[path = "../src/search/tree/arena.rs"]
mod arena;

use std::sync::atomic::Ordering::Relaxed;

use arena::Arena;
use loom::sync::Arc;
use loom::sync::atomic::AtomicU64;
use loom::thread;

const LABEL: u64 = 0xabcd << 32;

/// Two links at addresses 0 and 1, and `room` words to hand out.
fn arena(room: usize) -> Arc<Arena> {
    let words = (0..2 + room).map(|address| AtomicU64::new(if address < 2 { LABEL } else { 0 }));
    Arc::new(Arena::new(words.collect(), 2))
}

/// Tries to give a link a child of two words that hold `mark`, and says whether it got the claim.
fn build(arena: &Arena, link: usize, mark: u64) -> bool {
    let fill = |words: &[AtomicU64]| words.iter().for_each(|word| word.store(mark, Relaxed));
    Arena::claim(&arena.words()[link]).map(|claim| arena.publish(claim, 2, fill)).is_some()
}

fn child(arena: &Arena, link: usize) -> Option<[u64; 2]> {
    assert_eq!(arena.words()[link].load(Relaxed) >> 32, LABEL >> 32);
    Arena::child(&arena.words()[link])
        .map(|at| [at, at + 1].map(|at| arena.words()[at].load(Relaxed)))
}

fn spawn<T: 'static>(arena: &Arc<Arena>, work: fn(&Arena) -> T) -> thread::JoinHandle<T> {
    let arena = Arc::clone(arena);
    thread::spawn(move || work(&arena))
}

#[test]
fn one_rival_builds_and_a_reader_sees_nothing_or_all_of_it() {
    loom::model(|| {
        let arena = arena(4);
        let rivals =
            [spawn(&arena, |arena| build(arena, 0, 7)), spawn(&arena, |arena| build(arena, 0, 8))];
        let seen = child(&arena, 0);
        let [first, second] = rivals.map(|rival| rival.join().unwrap());
        assert_ne!(first, second);
        let built = Some(if first { [7, 7] } else { [8, 8] });
        assert!(seen.is_none() || seen == built, "a half-built child: {seen:?}");
        assert_eq!((child(&arena, 0), arena.used()), (built, 4));
    });
}

#[test]
fn builders_never_share_words_and_the_one_without_room_gives_its_claim_back() {
    for room in [3, 4] {
        loom::model(move || {
            let arena = arena(room);
            let other = spawn(&arena, |arena| build(arena, 1, 8));
            assert!(build(&arena, 0, 7) && other.join().unwrap());
            match (child(&arena, 0), child(&arena, 1)) {
                (Some([7, 7]), Some([8, 8])) => assert_eq!(room, 4),
                (Some([7, 7]), None) => {
                    assert!(room == 3 && Arena::claim(&arena.words()[1]).is_some())
                }
                (None, Some([8, 8])) => {
                    assert!(room == 3 && Arena::claim(&arena.words()[0]).is_some())
                }
                children => panic!("{children:?}"),
            }
        });
    }
}
