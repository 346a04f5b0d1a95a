use super::*;

const LAG: f64 = 0.1;

/// The times taken in a 19x19 game of 220 moves each, always at the slowest pace, if the flag stays up.
fn slowest_game(control: TimeControl, real_lag: f64) -> Option<Vec<f64>> {
    let mut clock = control.start().unwrap();
    let turn = |turn: usize| {
        let taken = clock.budget(361usize.saturating_sub(2 * turn).max(70), LAG).most;
        clock.spend(Duration::from_secs_f64(taken + real_lag)).then_some(taken)
    };
    (0..220).map(turn).collect()
}

#[test]
fn no_kind_of_clock_runs_out_and_every_move_gets_some_thought() {
    let controls = [
        TimeControl::absolute(30.0),
        TimeControl::absolute(1800.0),
        TimeControl::canadian(0.0, 1.0, 1),
        TimeControl::canadian(10.0, 30.0, 25),
        TimeControl::canadian(0.0, 2.0, 20),
        TimeControl::byoyomi(0.0, 0.3, 1),
        TimeControl::byoyomi(60.0, 10.0, 3),
        TimeControl::fischer(5.0, 0.1, None, None),
        TimeControl::fischer(1.0, 10.0, None, None),
        TimeControl::fischer(30.0, 10.0, Some(30.0), None),
    ];
    for control in controls {
        let times = slowest_game(control, 0.055).unwrap_or_else(|| panic!("{control:?}"));
        assert!(times.iter().all(|&time| time > 0.002), "{control:?}: {times:?}");
    }
    assert_eq!(slowest_game(TimeControl::absolute(30.0), 0.2), None);
}

#[test]
fn most_of_the_time_given_is_used() {
    let cases = [
        (TimeControl::absolute(600.0), 600.0),
        (TimeControl::byoyomi(0.0, 10.0, 3), 2200.0),
        (TimeControl::canadian(0.0, 300.0, 25), 2640.0),
        (TimeControl::fischer(60.0, 5.0, None, None), 1160.0),
    ];
    for (control, given) in cases {
        let used: f64 = slowest_game(control, 0.05).unwrap().iter().sum();
        assert!(used > 0.85 * given, "{control:?}: {used}");
    }
}

#[test]
fn each_kind_of_clock_runs_by_its_own_rule() {
    let cases = [
        (TimeControl::canadian(10.0, 30.0, 3), [(4, 6, 0), (8, 28, 2), (8, 20, 1), (8, 30, 3)]),
        (TimeControl::byoyomi(10.0, 5.0, 3), [(4, 6, 0), (8, 5, 3), (5, 5, 3), (11, 5, 1)]),
        (
            TimeControl::fischer(9.0, 4.0, Some(13.0), None),
            [(1, 12, 0), (1, 13, 0), (9, 8, 0), (8, 4, 0)],
        ),
    ];
    for (control, moves) in cases {
        let mut clock = control.start().unwrap();
        for (spent, left, count) in moves {
            assert!(clock.spend(Duration::from_secs_f64(spent.into())));
            assert_eq!((clock.left, clock.count), (left.into(), count), "{control:?}");
        }
        assert!(!clock.spend(Duration::from_secs_f64(clock.left + 0.1)), "{control:?}");
    }
}

#[test]
fn the_count_is_periods_in_byoyomi_and_stones_in_canadian_time() {
    let usual = |control: TimeControl| control.at(10.0, 3).budget(300, 0.0).usual;
    assert_eq!(usual(TimeControl::byoyomi(0.0, 10.0, 3)), 9.0);
    assert_eq!(usual(TimeControl::canadian(0.0, 10.0, 3)), 3.0);
}

#[test]
fn no_time_left_is_a_fresh_period_or_a_move_at_once() {
    let control = TimeControl::canadian(60.0, 30.0, 3);
    assert_eq!(control.at(0.0, 0), control.at(30.0, 3));
    for clock in [control.at(0.0, 1), control.at(-2.5, 1), TimeControl::absolute(9.0).at(-1.0, 0)] {
        assert_eq!(clock.budget(300, LAG), Budget { usual: 0.0, most: 0.0 });
    }
}

#[test]
fn a_limit_for_each_move_holds_whatever_is_in_the_bank() {
    let clock = TimeControl::fischer(9000.0, 60.0, None, Some(5.0)).start().unwrap();
    assert!(clock.budget(50, LAG).most < 5.0 - LAG);
}
