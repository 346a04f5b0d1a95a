use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::config::Config;
use crate::go::Lead;

fn params(kind: WindowKind) -> WindowParams {
    WindowParams { kind, ..Config::default().window_params() }
}

/// Leads spread evenly over `middle` plus or minus 10.
fn leads_around(middle: i32) -> Histogram {
    let mut leads = Histogram::new(Lead(0), 361);
    (-20..=20).for_each(|halves| leads.record(Lead(2 * middle + halves)));
    leads
}

fn fit(kind: WindowKind, leads: &Histogram, unsettled: f32) -> Window {
    let style = PlayStyle::Balanced;
    Window::fit(params(kind), FitInput { leads, side: 19.0, unsettled, own_sign: 1.0, style })
}

#[test]
fn a_safe_window_shuns_a_gamble() {
    let gain_from_risk = |style, own_sign: f32, lead: f32| {
        let (leads, middle) = (&leads_around((own_sign * lead) as i32), own_sign * lead);
        let fit_input = FitInput { leads, side: 19.0, unsettled: 200.0, own_sign, style };
        let window = Window::fit(params(WindowKind::Blend), fit_input);
        own_sign * (window.expected_rate(middle, 8.0) - window.expected_rate(middle, 4.0))
    };
    for own_sign in [1.0, -1.0] {
        let gain = |style, lead| gain_from_risk(style, own_sign, lead);
        assert!(gain(PlayStyle::Safe, 30.0) < gain(PlayStyle::Balanced, 30.0) - 0.03);
        assert!(gain(PlayStyle::Points, 3.0).abs() < 0.005);
    }
}

#[test]
fn the_rate_rises_through_the_window_and_saturates_outside() {
    let ramp = Ramp::new(10.0, 20.0);
    for (lead, rate) in [(-80.0, 0.0), (0.0, 0.25), (10.0, 0.5), (80.0, 1.0)] {
        assert_eq!(ramp.rate(lead), rate);
    }
}

#[test]
fn the_literal_draw_has_the_mean_of_the_ramp() {
    let leads = leads_around(30);
    let draw = fit(WindowKind::Draw, &leads, 100.0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for lead in [0.0, 20.0, 27.5, 40.0, 60.0] {
        let rewards: Vec<f32> = (0..100_000).map(|_| draw.reward(lead, &mut rng)).collect();
        assert!(rewards.iter().all(|reward| matches!(reward, 0.0 | 1.0)));
        let mean = rewards.iter().sum::<f32>() / 100_000.0;
        assert!((mean - draw.rate(lead)).abs() < 0.006, "{lead}: {mean}");
    }
}

#[test]
fn matohs_window_holds_every_outcome_and_inverts_to_the_mean_lead() {
    let mut leads = leads_around(30);
    (0..41).for_each(|_| leads.record(Lead(44)));
    let window = fit(WindowKind::Draw, &leads, 100.0);
    assert!((window.rate(20.0) - 0.2).abs() < 1e-5 && (window.rate(40.0) - 0.8).abs() < 1e-5);
    assert!((window.follower().lead_at(window.mean_rate(&leads)) - 26.0).abs() < 1e-3);
    assert!(window.suits(params(WindowKind::Draw), &leads));
    leads.record(Lead(90));
    assert!(!window.suits(params(WindowKind::Draw), &leads));
}

#[test]
fn the_blend_stays_on_komi_in_a_close_game_and_follows_a_lopsided_one() {
    assert_eq!(fit(WindowKind::Blend, &leads_around(3), 200.0).center(), 0.0);
    for (middle, rate) in [(9, 0.75), (40, 0.75), (200, 0.75), (-30, 0.25), (-120, 0.25)] {
        let leads = leads_around(middle);
        let window = fit(WindowKind::Blend, &leads, 200.0);
        assert!((window.mean_rate(&leads) - rate).abs() < 0.005, "{middle}");
        let for_a_point = window.rate(window.center() + 1.0) - window.rate(window.center());
        assert!(for_a_point > if middle > 0 { 0.015 } else { 0.05 }, "{middle}");
    }
}

#[test]
fn far_ahead_two_points_are_not_worth_one_loss_in_ten() {
    let window = fit(WindowKind::Blend, &leads_around(30), 200.0);
    assert!(window.rate(30.0) > 0.9 * window.rate(32.0) + 0.1 * window.rate(-10.0));
}

#[test]
fn the_shift_fades_at_the_end_only_for_a_player_behind_who_can_still_win() {
    assert_eq!(fit(WindowKind::Blend, &leads_around(-9), 0.0).center(), 0.0);
    assert!(fit(WindowKind::Blend, &leads_around(-40), 0.0).center() < -35.0);
    assert!(fit(WindowKind::Blend, &leads_around(40), 0.0).center() > 35.0);
}

#[test]
fn win_loss_ignores_the_margin() {
    let window = fit(WindowKind::WinLoss, &leads_around(40), 200.0);
    assert_eq!(
        [-9.0, -0.5, 0.0, 0.5, 9.0].map(|lead| window.rate(lead)),
        [0.0, 0.0, 0.5, 1.0, 1.0]
    );
}

#[test]
fn the_rate_from_moments_matches_a_numerical_integral() {
    let window = fit(WindowKind::Blend, &leads_around(15), 200.0);
    let density = |z: f32| (-0.5 * z * z).exp() / std::f32::consts::TAU.sqrt();
    let steps = (-500..=500).map(|step| step as f32 / 100.0);
    let integral: f32 = steps.map(|z| window.rate(6.0 + 8.0 * z) * density(z) / 100.0).sum();
    assert!((window.expected_rate(6.0, 8.0) - integral).abs() < 1e-3);
}

#[test]
fn the_blurred_window_is_close_to_the_exact_mean_over_a_normal_lead() {
    let window = Window::on_komi(params(WindowKind::Blend), 19.0, 9.5);
    for deviation in [5.0, 15.0, 40.0] {
        for mean in (-100..=100).map(|lead| lead as f32) {
            let quick = window.blurred().rate(mean, deviation * deviation);
            assert!(
                (quick - window.expected_rate(mean, deviation)).abs() < 0.02,
                "{mean} {deviation}"
            );
        }
    }
}
