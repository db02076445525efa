//! The comparison's tables.

use super::Comparison;
use super::quality::{Figure, Figures};
use super::results::{Outcome, Results};
use crate::contestant::Contestant;
use crate::table::{self, ABSENT, number};

/// A figure is no worse while it is within this factor of the fastest peer's.
const ALLOWANCE: f64 = 1.1;

pub fn print(comparison: &Comparison, results: &Results) {
    let engines = [vec![Contestant::Plummet], Contestant::peers_for(comparison.is_flat())].concat();
    let names = || engines.iter().map(|engine| engine.name());
    let cells = |scene: &str, threads: usize, cell: &dyn Fn(Outcome) -> Option<String>| -> Vec<String> {
        let cells = engines.iter().map(|&engine| results.get(engine, scene, threads).and_then(cell));
        cells.map(|cell| cell.unwrap_or(ABSENT.into())).collect()
    };

    table::header(["Step (ms)", "Threads"].into_iter().chain(names()).chain(["Ratio", "Quality"]));
    let mut ratios = Vec::new();
    for (scene, threads) in comparison.cases() {
        let ours = results.get(Contestant::Plummet, scene, threads);
        let Some((ours, (_, rival))) = ours.zip(results.fastest_peer(scene, threads)) else { continue };
        let ratio = rival.step_ms / ours.step_ms;
        let times = cells(scene, threads, &|outcome| Some(number(outcome.step_ms)));
        let judged = vec![format!("{ratio:.2}"), verdict(&ours.figures, &rival.figures)];
        table::row([vec![format!("`{scene}`"), threads.to_string()], times, judged].concat());
        ratios.push(ratio);
    }
    let lowest = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("\nThe ratios' geometric mean is {:.2}, and the lowest is {lowest:.2}.\n", geometric_mean(&ratios));

    table::header(["Scene", "Figure"].into_iter().chain(names()));
    let threads = comparison.threads[0];
    for scene in &comparison.scenes {
        let row = |name: &str, cell: &dyn Fn(Outcome) -> Option<String>| {
            table::row([vec![format!("`{scene}`"), name.into()], cells(scene, threads, cell)].concat());
        };
        for figure in results.get(Contestant::Plummet, scene, threads).into_iter().flat_map(|o| o.figures.into_keys()) {
            row(figure.name(), &|outcome| outcome.figures.get(&figure).copied().map(number));
        }
        if super::scenes::by_name(scene).is_ok_and(|(scene, _)| !scene.rays.is_empty()) {
            row("all rays (ms)", &|outcome| Some(number(outcome.rays_ms)));
            row("rays that miss", &|outcome| Some(outcome.rays_missed.to_string()));
        }
    }
}

fn geometric_mean(values: &[f64]) -> f64 {
    libm::exp(values.iter().copied().map(libm::log).sum::<f64>() / values.len() as f64)
}

fn verdict(ours: &Figures, rival: &Figures) -> String {
    let is_worse = |figure: Figure, value: f64| match figure {
        Figure::Lost => value > 0.0,
        _ => rival.get(&figure).is_some_and(|theirs| value > ALLOWANCE * theirs),
    };
    let worse: Vec<_> =
        ours.iter().filter(|&(&figure, &value)| is_worse(figure, value)).map(|(f, _)| f.name()).collect();
    match (worse.is_empty(), ours.contains_key(&Figure::Height) && rival.contains_key(&Figure::Height)) {
        (true, true) => "no worse".into(),
        (true, false) => "no worse, height not checked".into(),
        (false, _) => format!("**worse**: {}", worse.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_allows_a_tenth_more_but_no_lost_body() {
        let figures = |lost, sag| Figures::from([(Figure::Lost, lost), (Figure::Sag, sag), (Figure::Height, 1.0)]);
        assert_eq!(verdict(&figures(0.0, 10.9), &figures(0.0, 10.0)), "no worse");
        assert_eq!(verdict(&figures(0.0, 11.1), &figures(0.0, 10.0)), "**worse**: top sag (mm)");
        assert_eq!(verdict(&figures(1.0, 1.0), &figures(5.0, 10.0)), "**worse**: bodies lost");
    }

    #[test]
    fn twice_as_fast_and_twice_as_slow_cancel() {
        assert!((geometric_mean(&[2.0, 0.5]) - 1.0).abs() < 1e-12);
    }
}
